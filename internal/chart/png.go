package chart

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"sync"
)

// The picture brings its own background, so it reads the same in either theme.
// Its two colours differ in lightness too, for those who cannot tell the hues apart.
var (
	paper = color.RGBA{0x23, 0x24, 0x2b, 0xff}
	ink   = color.RGBA{0xf2, 0xf3, 0xf5, 0xff}
	good  = color.RGBA{0x8b, 0x7c, 0xf6, 0xff}
	ill   = color.RGBA{0xff, 0xb4, 0x54, 0xff}
)

// The palette runs from paper to ink, for the edges of letters, and then holds
// the bars' colours. A byte a pixel is what makes the picture quick to compress.
const (
	shades    = 16
	goodIndex = shades
	illIndex  = shades + 1
)

func palette() color.Palette {
	colors := make(color.Palette, shades, shades+2)
	for i := range colors {
		mix := func(from, to uint8) uint8 { return from + uint8(int(to-from)*i/(shades-1)) }
		colors[i] = color.RGBA{mix(paper.R, ink.R), mix(paper.G, ink.G), mix(paper.B, ink.B), 0xff}
	}
	return append(colors, good, ill)
}

// In pixels. A phone shows the picture at about half this size.
const (
	width     = 640
	margin    = 20
	gap       = 12
	titleRoom = 48
	rowHeight = 32
	barHeight = 24
	textSize  = 24
	baseline  = 21 // below the top of a bar
)

// PNG draws the chart. It is safe for concurrent use.
func (c *Chart) PNG() ([]byte, error) {
	letters, err := loadTypeface()
	if err != nil {
		return nil, err
	}
	picture := image.NewPaletted(image.Rect(0, 0, width, 2*margin+titleRoom+len(c.Bars)*rowHeight), palette())
	letters.write(picture, margin, margin+textSize, letters.fit(c.Title, width-2*margin))

	left := 0
	for _, bar := range c.Bars {
		left = max(left, margin+letters.width(bar.Label)+gap)
	}
	room, longest := max(width-left-gap-letters.width("100.0%")-margin, gap), c.longest()
	for i, bar := range c.Bars {
		top := margin + titleRoom + i*rowHeight + (rowHeight-barHeight)/2
		right, colour := left+int(math.Round(float64(room)*bar.Chance/longest)), uint8(goodIndex)
		if bar.Ill {
			colour = illIndex
		}
		fill(picture, image.Rect(left, top, right, top+barHeight), colour)
		letters.write(picture, left-gap-letters.width(bar.Label), top+baseline, bar.Label)
		letters.write(picture, right+gap, top+baseline, Percent(bar.Chance))
	}
	var file bytes.Buffer
	err = encoder.Encode(&file, picture)
	return file.Bytes(), err
}

func fill(picture *image.Paletted, area image.Rectangle, colour uint8) {
	area = area.Intersect(picture.Rect)
	row := bytes.Repeat([]byte{colour}, area.Dx())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		copy(picture.Pix[picture.PixOffset(area.Min.X, y):], row)
	}
}

var encoder = png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: new(encoderBuffers)}

// encoderBuffers saves setting up a compressor, which is a megabyte, for each chart.
type encoderBuffers struct{ pool sync.Pool }

func (b *encoderBuffers) Get() *png.EncoderBuffer {
	buffer, _ := b.pool.Get().(*png.EncoderBuffer)
	return buffer
}

func (b *encoderBuffers) Put(buffer *png.EncoderBuffer) { b.pool.Put(buffer) }
