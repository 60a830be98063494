//! Turns costs into colours.

/// Evenly spaced shades for the costs from `bottom`, which is 0 or negative, to `span` above it.
pub(super) struct HeatScale {
    bottom: f64,
    span: f64,
    whole: bool,
    pub shades: u8,
}

impl HeatScale {
    /// Stops of viridis (Nathaniel Smith and Stéfan van der Walt, CC0), whose lightness rises
    /// steadily for colour-blind readers too. Its darkest eighth would pass for a wall.
    const VIRIDIS: [u32; 8] =
        [0x47_2D7B, 0x3B_528B, 0x2C_728E, 0x21_908C, 0x27_AD81, 0x5D_C863, 0xAA_DC32, 0xFD_E725];
    /// Whole costs up to this get a shade and a label each.
    const FEW: f64 = 12.0;
    const SMOOTH: u8 = 160;

    /// `None` if there are no costs.
    pub fn of(costs: &[f64]) -> Option<Self> {
        let bottom = costs.iter().copied().fold(0.0, f64::min);
        let span = costs.iter().copied().reduce(f64::max)? - bottom;
        let whole = costs.iter().all(|cost| cost.fract() == 0.0);
        let shades = if whole && span <= Self::FEW { span as u8 + 1 } else { Self::SMOOTH };
        Some(Self { bottom, span, whole, shades })
    }

    pub fn shade(&self, cost: f64) -> u8 {
        if self.span == 0.0 {
            0
        } else {
            ((cost - self.bottom) / self.span * f64::from(self.shades - 1)).round() as u8
        }
    }

    /// As `0xRRGGBB`.
    pub fn colour(&self, shade: u8) -> u32 {
        let last = Self::VIRIDIS.len() - 1;
        let place = f64::from(shade) / f64::from(self.shades.max(2) - 1) * last as f64;
        let stop = (place as usize).min(last - 1);
        let [low, high] =
            [stop, stop + 1].map(|stop| Self::VIRIDIS[stop].to_be_bytes().map(f64::from));
        let mix =
            |channel: usize| low[channel] + (high[channel] - low[channel]) * (place - stop as f64);
        u32::from_be_bytes(std::array::from_fn(|channel| mix(channel).round() as u8))
    }

    /// The shades that the legend labels, and their labels.
    pub fn ticks(&self) -> Vec<(u8, String)> {
        if self.shades < Self::SMOOTH {
            let label = |shade| Self::brief(self.bottom + f64::from(shade));
            return (0..self.shades).map(|shade| (shade, label(shade))).collect();
        }
        let middle = if self.whole { (self.span / 2.0).floor() } else { self.span / 2.0 };
        let costs = [0.0, middle, self.span].map(|above| self.bottom + above);
        costs.map(|cost| (self.shade(cost), Self::brief(cost))).into()
    }

    fn brief(cost: f64) -> String {
        if cost.abs() >= 1e9 || (cost > 0.0 && cost < 0.1) {
            return format!("{cost:.2e}");
        }
        ((cost * 100.0).round() / 100.0).to_string()
    }
}
