"""Setting type and pictures on pages.

A product describes its pages as a list of blocks, and lets them flow into a template:

    template = Template(paper, TypeScale(font=options.font), footer=[Folio("Page")])
    blocks = [
        Heading("Parts list"),
        Paragraph("Count them before you start."),
        Figure(draw_overview, height=80),
        Table(rows, headings=("Tile", "Count")),  # runs on over as many pages as it needs
        NewPage(),
        Figure(draw_map),  # fills the page
    ]
    pages = flow(template, blocks)

| Term | Meaning | Module |
|---|---|---|
| Type scale | Fonts, colour and a body size, to which each style (`TITLE`, `BODY`, …) has a fixed ratio | `scale` |
| Template | What pages share: paper, gutter, direction, type scale, background, header and footer | `template` |
| Frame | The room that is left on a page. It knows the side that reading starts from. | `frames` |
| Block | Anything that says how much of a frame it takes, and how to draw itself there | `frames` |
| Flow | Gives the blocks their frames in turn, begins a page when one is full, and then draws the pages | `flow` |

The common blocks are in `blocks` (figures and space), `paragraphs`, `arrangements` (of other blocks), `galleries`,
`tables`, `tasks` and `furniture` (folios, running heads, the scale bar, a sheet's footer). A product may write its own.

A page that is only a picture, or a machine's bed, is `single_page(Template(paper), items)`. For words within a picture,
`blocks.draw_in` sets blocks in any frame, and `lines.shrink_or_wrap` fits one text to a width.
"""
