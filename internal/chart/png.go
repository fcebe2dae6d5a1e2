package chart

import (
	"bytes"
	"image/color"
	"image/png"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// The picture brings its own background, so it reads the same in either theme.
// Its two colours differ in lightness too, for those who cannot tell the hues apart.
var (
	paper = color.RGBA{0x23, 0x24, 0x2b, 0xff}
	ink   = color.RGBA{0xf2, 0xf3, 0xf5, 0xff}
	good  = color.RGBA{0x8b, 0x7c, 0xf6, 0xff}
	ill   = color.RGBA{0xff, 0xb4, 0x54, 0xff}
)

// In pixels. A phone shows the picture at about half this size.
const (
	width     vg.Length = 640
	margin    vg.Length = 20
	gap       vg.Length = 12
	titleRoom vg.Length = 48
	rowHeight vg.Length = 32
	textSize  vg.Length = 24
)

// PNG draws the chart.
func (c *Chart) PNG() ([]byte, error) {
	height := 2*margin + titleRoom + vg.Length(len(c.Bars))*rowHeight
	picture := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(int(vg.Inch)), vgimg.UseBackgroundColor(paper))
	canvas := draw.New(picture)
	style := text.Style{Color: ink, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: textSize}, YAlign: text.YCenter, Handler: plot.DefaultTextHandler}

	title := style
	title.Font.Size *= min(1.1, (width-2*margin)/style.Width(c.Title))
	canvas.FillText(title, vg.Point{X: margin, Y: height - margin - titleRoom/3}, c.Title)

	label, left := style, vg.Length(0)
	label.XAlign = text.XRight
	for _, bar := range c.Bars {
		left = max(left, margin+style.Width(bar.Label)+gap)
	}
	room := max(width-left-gap-style.Width(">99.9%")-margin, gap)
	for i, bar := range c.Bars {
		y := height - margin - titleRoom - (vg.Length(i)+0.5)*rowHeight
		right, half, fill := left+room*vg.Length(bar.Chance/c.longest()), 0.38*rowHeight, good
		if bar.Ill {
			fill = ill
		}
		canvas.FillPolygon(fill, []vg.Point{{X: left, Y: y - half}, {X: right, Y: y - half}, {X: right, Y: y + half}, {X: left, Y: y + half}})
		canvas.FillText(label, vg.Point{X: left - gap, Y: y}, bar.Label)
		canvas.FillText(style, vg.Point{X: right + gap, Y: y}, Percent(bar.Chance))
	}
	var file bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture.Image())
	return file.Bytes(), err
}
