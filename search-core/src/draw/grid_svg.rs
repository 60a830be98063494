//! A grid picture as SVG: the title, the board and the legend, one below another on a dark card.

use std::fmt::{self, Display, Formatter, Write};

use super::GridPicture;
use super::escaped_text::EscapedText;
use super::grid_picture::RouteLeg;
use super::heat_scale::HeatScale;
use super::indexed_png::IndexedPng;
use crate::world::grid::{Grid, Pos};

pub(super) struct GridSvg<'a> {
    picture: &'a GridPicture,
    scale: Option<HeatScale>,
    /// Each cell's place in `palette`.
    pixels: Grid<u8>,
    /// Wall, floor, and then the shades of `scale`.
    palette: Vec<u32>,
    /// The side of a cell. Lengths are whole pixels, which keeps the cells sharp.
    cell: usize,
}

impl<'a> GridSvg<'a> {
    const WALL: u32 = 0x0E_1117;
    const FLOOR: u32 = 0xC9_CED6;
    const MARGIN: usize = 24;
    const LINE: usize = 26;
    const LEGEND_WIDTH: usize = 480;
    /// Shapes stay sharp in every viewer, but more cells than this are lighter as an image.
    const MAX_SHAPES: usize = 10_000;
    /// libxml2 and librsvg refuse an attribute of over 10 MB. So an image has at most this many
    /// cells a side, and a path at most `PATH_LEGS` moves.
    const TILE: usize = 1024;
    const PATH_LEGS: usize = 20_000;
    /// Renderers refuse a larger canvas, so such a picture is shown scaled down.
    const MAX_SIDE: usize = 16_384;

    pub fn new(picture: &'a GridPicture) -> Self {
        let (walls, costs) = (&picture.walls, picture.costs.as_ref());
        let all_costs =
            costs.into_iter().flat_map(|it| walls.positions().filter_map(|pos| it[pos]));
        let scale = HeatScale::of(&all_costs.collect::<Vec<_>>());
        let pixels = Grid::from_fn(walls.height(), walls.width(), |pos| {
            match (&scale, costs.and_then(|costs| costs[pos])) {
                (Some(scale), Some(cost)) => 2 + scale.shade(cost),
                _ => u8::from(!walls[pos]),
            }
        });
        let shades = scale.iter().flat_map(|it| (0..it.shades).map(|shade| it.colour(shade)));
        let palette = [Self::WALL, Self::FLOOR].into_iter().chain(shades).collect();
        let cell = (900 / walls.height().max(walls.width()).max(1)).clamp(1, 54);
        Self { picture, scale, pixels, palette, cell }
    }

    /// The cells as one rectangle a run of equal colour.
    fn shapes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut outlines = vec![String::new(); self.palette.len()];
        for (y, row) in self.pixels.rows().enumerate() {
            let mut x = 0;
            for run in row.chunk_by(u8::eq) {
                write!(outlines[usize::from(run[0])], "M{x} {y}h{0}v1h-{0}z", run.len())?;
                x += run.len();
            }
        }
        for (colour, outline) in self.palette.iter().zip(outlines).filter(|it| !it.1.is_empty()) {
            writeln!(
                f,
                r##"<path fill="#{colour:06x}" shape-rendering="crispEdges" d="{outline}"/>"##
            )?;
        }
        Ok(())
    }

    /// The cells as embedded images.
    fn images(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let tiles = |side: usize| {
            (0..side).step_by(Self::TILE).map(move |at| (at, Self::TILE.min(side - at)))
        };
        for (y, height) in tiles(self.pixels.height()) {
            for (x, width) in tiles(self.pixels.width()) {
                let tile = Grid::from_fn(height, width, |pos| {
                    self.pixels[Pos::new(pos.row + y as i32, pos.col + x as i32)]
                });
                let png = IndexedPng::new(&tile, &self.palette).base64();
                write!(f, r#"<image x="{x}" y="{y}" width="{width}" height="{height}" "#)?;
                writeln!(
                    f,
                    r#"style="image-rendering:pixelated" href="data:image/png;base64,{png}"/>"#
                )?;
            }
        }
        Ok(())
    }

    fn board(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (cell, width, height) = (self.cell, self.pixels.width(), self.pixels.height());
        writeln!(f, r#"<g transform="scale({cell})">"#)?;
        if width * height <= Self::MAX_SHAPES {
            self.shapes(f)?;
        } else {
            self.images(f)?;
        }
        writeln!(f, r#"<g transform="translate(.5 .5)">"#)?;
        let thickness = (2.5 / cell as f64).max(0.14);
        for jumps in [false, true] {
            let mut legs = self.picture.legs().filter(|leg| leg.jumps == jumps).peekable();
            while legs.peek().is_some() {
                let outline = self.outline(legs.by_ref().take(Self::PATH_LEGS))?;
                Self::stroke(f, &outline, jumps, thickness)?;
            }
        }
        writeln!(f, "</g></g>")?;
        for (end, letter) in self.picture.ends().into_iter().zip(['S', 'E']) {
            let Some(Pos { row, col }) = end else { continue };
            let centre = [col, row].map(|it| (f64::from(it) + 0.5) * cell as f64);
            Self::badge(f, letter, centre, (cell as f64 / 26.0).max(1.0))?;
        }
        Ok(())
    }

    /// Some moves of the route, as SVG path data in cells.
    fn outline(&self, legs: impl Iterator<Item = RouteLeg>) -> Result<String, fmt::Error> {
        let (mut outline, mut pen) = (String::new(), Pos::default());
        for leg in legs {
            if outline.is_empty() || pen != leg.from {
                write!(outline, "m{} {}", leg.from.col - pen.col, leg.from.row - pen.row)?;
            }
            match (leg.cols, leg.rows) {
                // An arc passes over what lies between, where the cells are large enough to tell.
                (x, y) if leg.jumps && self.cell >= 8 => {
                    let (radius, upward) = (f64::from(x).hypot(y.into()) * 0.62, u8::from(x >= 0));
                    write!(outline, "a{radius:.2} {radius:.2} 0 0 {upward} {x} {y}")
                }
                (x, 0) => write!(outline, "h{x}"),
                (0, y) => write!(outline, "v{y}"),
                (x, y) => write!(outline, "l{x} {y}"),
            }?;
            pen = leg.to;
        }
        Ok(outline)
    }

    /// A light line on a dark one shows on every shade. Jumps differ in pattern as well as colour.
    fn stroke(f: &mut Formatter<'_>, outline: &str, jumps: bool, thickness: f64) -> fmt::Result {
        let (class, colour) = if jumps { ("jumps", "#ff9d5c") } else { ("steps", "#fff") };
        write!(
            f,
            r#"<g class="{class}" fill="none" stroke-linecap="round" stroke-linejoin="round">"#
        )?;
        // A long route is written once. Its id follows from its shape, as pictures may share a
        // page.
        let (id, casing) = (IndexedPng::crc32(outline.as_bytes()), thickness * 1.8);
        write!(f, r##"<g stroke="#0e1117" stroke-width="{casing:.2}">"##)?;
        write!(f, r#"<path id="route-{id:x}" d="{outline}"/></g>"#)?;
        write!(
            f,
            r##"<use href="#route-{id:x}" stroke="{colour}" stroke-width="{thickness:.2}""##
        )?;
        if jumps {
            write!(f, r#" stroke-dasharray="{:.2} {:.2}""#, thickness * 0.4, thickness * 1.5)?;
        }
        writeln!(f, "/></g>")
    }

    fn badge(f: &mut Formatter<'_>, letter: char, [x, y]: [f64; 2], size: f64) -> fmt::Result {
        let corner = if letter == 'S' { 10 } else { 3 };
        write!(f, r#"<g transform="translate({x} {y}) scale({size:.2})">"#)?;
        write!(f, r#"<rect x="-10" y="-10" width="20" height="20" rx="{corner}" "#)?;
        write!(f, r##"fill="#fff" stroke="#0e1117" stroke-width="2"/>"##)?;
        writeln!(
            f,
            r##"<text y="4.6" fill="#0e1117" font-weight="bold" text-anchor="middle">{letter}</text></g>"##
        )
    }

    /// One line that names the signs.
    fn key(f: &mut Formatter<'_>, floor: &str) -> fmt::Result {
        Self::badge(f, 'S', [9.0, 0.0], 0.9)?;
        Self::badge(f, 'E', [79.0, 0.0], 0.9)?;
        Self::stroke(f, "M142 0h22", false, 3.5)?;
        Self::stroke(f, "M220 0h22", true, 3.5)?;
        for (x, colour) in [(302, Self::WALL), (370, Self::FLOOR)] {
            write!(f, r#"<rect x="{x}" y="-8" width="16" height="16" rx="2" "#)?;
            writeln!(f, r##"fill="#{colour:06x}" stroke="#6b7482"/>"##)?;
        }
        let names = [
            (24, "start"),
            (94, "goal"),
            (172, "step"),
            (250, "jump"),
            (324, "wall"),
            (392, floor),
        ];
        names.iter().try_for_each(|(x, name)| writeln!(f, r#"<text x="{x}" y="4.5">{name}</text>"#))
    }

    /// The shades in a row, with their costs below.
    fn ramp(f: &mut Formatter<'_>, scale: &HeatScale) -> fmt::Result {
        let width = (400 / usize::from(scale.shades)).min(40);
        let left = |shade: u8| 70 + usize::from(shade) * width;
        writeln!(f, r#"<text y="35">least cost</text><g shape-rendering="crispEdges">"#)?;
        for shade in 0..scale.shades {
            let (x, colour) = (left(shade), scale.colour(shade));
            writeln!(
                f,
                r##"<rect x="{x}" y="24" width="{width}" height="14" fill="#{colour:06x}"/>"##
            )?;
        }
        for (shade, label) in scale.ticks() {
            let x = left(shade) + width / 2;
            writeln!(f, r#"<text x="{x}" y="55" text-anchor="middle">{label}</text>"#)?;
        }
        writeln!(f, "</g>")
    }
}

impl Display for GridSvg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (margin, title) = (Self::MARGIN, EscapedText::Xml(&self.picture.title).to_string());
        // No font is at hand to measure with, so this allows for a wide one.
        let span = |line: &str| line.chars().map(|it| if it.is_ascii() { 10 } else { 17 }).sum();
        let board_width = self.pixels.width() * self.cell;
        let inner = self
            .picture
            .title
            .lines()
            .map(span)
            .fold(board_width.max(Self::LEGEND_WIDTH), usize::max);
        let board_top =
            margin + title.lines().count() * Self::LINE + if title.is_empty() { 0 } else { 6 };
        let legend_top = board_top + self.pixels.height() * self.cell + Self::LINE;
        let width = inner + 2 * margin;
        let height = legend_top + margin + if self.scale.is_some() { 50 } else { 4 };

        let shrinking = width.max(height).div_ceil(Self::MAX_SIDE);
        let [across, down] = [width, height].map(|side| side.div_ceil(shrinking));

        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" "#)?;
        write!(f, r##"viewBox="0 0 {width} {height}" font-size="13" fill="#e6e9ef" "##)?;
        writeln!(f, r#"font-family="Helvetica, Arial, sans-serif">"#)?;
        writeln!(f, r##"<rect width="{width}" height="{height}" rx="12" fill="#232934"/>"##)?;
        for (number, line) in title.lines().enumerate() {
            let y = margin + 14 + number * Self::LINE;
            write!(f, r#"<text x="{margin}" y="{y}" font-size="17" font-weight="bold" "#)?;
            writeln!(f, r#"xml:space="preserve">{line}</text>"#)?;
        }
        writeln!(f, r#"<g transform="translate({} {board_top})">"#, (width - board_width) / 2)?;
        self.board(f)?;
        writeln!(f, r#"</g><g transform="translate({margin} {legend_top})">"#)?;
        Self::key(f, if self.picture.costs.is_some() { "not reached" } else { "floor" })?;
        self.scale.iter().try_for_each(|scale| Self::ramp(f, scale))?;
        writeln!(f, "</g></svg>")
    }
}
