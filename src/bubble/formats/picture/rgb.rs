//! Colours as points in the RGB cube.

use std::ops::{Add, Mul, Sub};

/// Red, green and blue from 0 to 255, or the difference of two such colours.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rgb(pub [f32; 3]);

impl Rgb {
    /// The mean of some colours, or black if there is none.
    pub fn mean(colours: impl IntoIterator<Item = Self>) -> Self {
        let add = |(sum, count): (Self, f32), colour| (sum + colour, count + 1.0);
        let (sum, count) = colours.into_iter().fold((Self::default(), 0.0), add);
        sum * (1.0 / count.max(1.0))
    }

    /// The root mean square of the lengths of some differences.
    pub fn spread(differences: impl IntoIterator<Item = Self>) -> f32 {
        let squares = differences.into_iter().map(|it| Self(it.0.map(|part| part * part)));
        Self::mean(squares).0.iter().sum::<f32>().sqrt()
    }

    pub fn length(self) -> f32 {
        self.0.iter().map(|part| part * part).sum::<f32>().sqrt()
    }

    pub fn distance(self, other: Self) -> f32 {
        (self - other).length()
    }

    /// Of the angle between two differences.
    pub fn cosine(self, other: Self) -> f32 {
        let product: f32 = self.0.iter().zip(other.0).map(|(own, other)| own * other).sum();
        product / (self.length() * other.length()).max(1.0)
    }

    pub fn brightness(self) -> f32 {
        self.0.iter().sum::<f32>() / 3.0
    }

    /// How far it is from grey.
    pub fn chroma(self) -> f32 {
        let [red, green, blue] = self.0;
        red.max(green).max(blue) - red.min(green).min(blue)
    }

    /// In degrees, with red at 0, green at 120 and blue at 240.
    pub fn hue(self) -> f32 {
        let [red, green, blue] = self.0;
        let angle = (3f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue);
        angle.to_degrees().rem_euclid(360.0)
    }

    pub fn to_bytes(self) -> [u8; 3] {
        self.0.map(|part| part.round() as u8)
    }
}

/// The angle between two hues.
pub fn hue_distance(one: f32, other: f32) -> f32 {
    180.0 - ((one - other).abs() - 180.0).abs()
}

impl Add for Rgb {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let [red, green, blue] = other.0;
        Self([self.0[0] + red, self.0[1] + green, self.0[2] + blue])
    }
}

impl Sub for Rgb {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Rgb {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        let [red, green, blue] = self.0;
        Self([red * factor, green * factor, blue * factor])
    }
}
