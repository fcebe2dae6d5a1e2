package chart

import (
	"image"
	"image/draw"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// A glyph is a character's shape, placed about a pen at the origin.
type glyph struct {
	shape   *image.Alpha
	advance fixed.Int26_6
}

// A typeface is glyphs that are drawn once and never changed, so that charts can share them.
type typeface map[rune]glyph

// loadTypeface waits for the first chart, which many bots never draw.
var loadTypeface = sync.OnceValues(func() (typeface, error) {
	parsed, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: textSize, DPI: 72})
	if err != nil {
		return nil, err
	}
	glyphs := typeface{}
	for _, span := range [][2]rune{{' ', '~'}, {'¡', 'ÿ'}, {'–', '…'}} {
		for r := span[0]; r <= span[1]; r++ {
			if glyph, ok := glyphOf(face, r); ok {
				glyphs[r] = glyph
			}
		}
	}
	return glyphs, face.Close()
})

func glyphOf(face font.Face, r rune) (glyph, bool) {
	bounds, mask, from, advance, ok := face.Glyph(fixed.Point26_6{}, r)
	if !ok {
		return glyph{}, false
	}
	shape := image.NewAlpha(bounds) // the face reuses its mask
	draw.Draw(shape, bounds, mask, from, draw.Src)
	return glyph{shape, advance}, true
}

func (t typeface) glyph(r rune) glyph {
	if g, ok := t[r]; ok {
		return g
	}
	return t['?']
}

func (t typeface) width(s string) int {
	var width fixed.Int26_6
	for _, r := range s {
		width += t.glyph(r).advance
	}
	return width.Ceil()
}

// fit cuts s short, with an ellipsis, if it is wider than room.
func (t typeface) fit(s string, room int) string {
	for kept := []rune(s); len(kept) > 0 && t.width(s) > room; {
		kept = kept[:len(kept)-1]
		s = string(kept) + "…"
	}
	return s
}

// write draws s on bare paper, from x along the baseline y.
func (t typeface) write(picture *image.Paletted, x, y int, s string) {
	pen := fixed.I(x)
	for _, r := range s {
		g, left := t.glyph(r), pen.Round()
		for row := g.shape.Rect.Min.Y; row < g.shape.Rect.Max.Y; row++ {
			for column := g.shape.Rect.Min.X; column < g.shape.Rect.Max.X; column++ {
				if shade := g.shape.AlphaAt(column, row).A / (256 / shades); shade > 0 {
					picture.SetColorIndex(left+column, y+row, shade)
				}
			}
		}
		pen += g.advance
	}
}
