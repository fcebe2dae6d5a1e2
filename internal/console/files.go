package console

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/router"
)

func (t *Table) readFile(path string, largest int) (data []byte, err error) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(t.Folder, path)
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		return nil, refuse.Because("%s is not an ordinary file.", path)
	case info.Size() > int64(largest):
		return nil, router.TooLarge(largest)
	default:
		data, err = os.ReadFile(path)
	}
	if err != nil {
		return nil, refuse.Because("I cannot read %s: %s.", path, errors.Unwrap(err))
	}
	return data, nil
}

// saveFile never overwrites, and says what it did.
func (t *Table) saveFile(file *reply.File) string {
	for n, name := 2, file.Name; ; n, name = n+1, fmt.Sprint(n, "-", file.Name) {
		f, err := os.OpenFile(filepath.Join(t.Folder, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err == nil {
			_, err = f.Write(file.Data)
			err = cmp.Or(err, f.Close())
		}
		if err != nil {
			return "The file could not be saved: " + err.Error()
		}
		return "Saved as " + name
	}
}
