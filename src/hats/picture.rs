//! The line of prisoners as SVG.

use super::{Error, Feedback, Round, spell};

/// The width of each prisoner.
const STEP: usize = 48;
/// Blue, red and green, dark enough for white letters and light enough for a dark page.
const FILLS: [&str; 3] = ["#2166c4", "#c8352b", "#1b7f3b"];
const OTHER_FILL: &str = "#6b6b6b";
/// What stands around the prisoner whose turn it is.
const FRAME: &str = "<rect class='turn' x='-23' y='24' width='46' height='177' rx='10' \
                     fill-opacity='0.07' stroke='currentColor'/>";
const BODY: &str = "<g fill='none' stroke='currentColor' stroke-width='1.5' stroke-linejoin='round'>\
                    <path d='M-10 78a12 12 0 1 0 21.5 9l4-2-4-4-1.5-3'/>\
                    <path d='M-17 134v-16a17 18 0 0 1 34 0v16z'/></g>";
/// The lenses are dark on any page, and the rim shows them on a dark one.
const GLASSES: &str = "<rect class='glasses' x='-11' y='80' width='24' height='7' rx='2' \
                       fill='#000' stroke='currentColor'/>";
const TICK: &str = "<g class='fate lived'><path d='M-7 186l5 5 9-11' fill='none' \
                    stroke='currentColor' stroke-width='2.5' stroke-linecap='round'/></g>";
const BOLT: &str = "<g class='fate died'><path d='M6 1-9 20h8l-4 17L13 13H4l7-12z' fill='#ffd028' \
                    stroke='#7a5b00' stroke-linejoin='round'/><path d='M-6 180l12 12m0-12-12 12' \
                    stroke='currentColor' stroke-width='2.5' stroke-linecap='round'/></g>";

impl Round {
    /// A picture of the finished round. The prisoners face right, each with his guess in a bubble
    /// under him, and then a tick or a cross. Lightning strikes those who die.
    pub fn picture(&self) -> String {
        self.draw(None)
    }

    /// A picture of what the prisoner at `place` sees and has heard, and of what he says.
    ///
    /// # Errors
    ///
    /// If there is no such place.
    pub fn picture_at(&self, place: usize) -> Result<String, Error> {
        if place >= self.hats().len() {
            return Err(Error::NoSuchPlace(place, self.hats().len()));
        }
        Ok(self.draw(Some(place)))
    }

    fn draw(&self, speaker: Option<usize>) -> String {
        let width = STEP * self.hats().len();
        // A short line is not blown up to the width of the page.
        let most = (width * 7 / 6).min(560);
        let mut svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} 202' font-size='16' \
             text-anchor='middle' fill='currentColor' style='max-width:{most}px'>"
        );
        for place in 0..self.hats().len() {
            let x = STEP * place + STEP / 2;
            let prisoner = self.draw_prisoner(place, speaker);
            svg += &format!("<g class='prisoner' transform='translate({x})'>{prisoner}</g>");
        }
        requote(&(svg + "</svg>"))
    }

    fn draw_prisoner(&self, place: usize, speaker: Option<usize>) -> String {
        let line = &self.line;
        let (hat_known, fate_known) = match speaker {
            None => (true, true),
            Some(speaker) if place < speaker => (
                line.feedback == Feedback::Reveal,
                line.feedback != Feedback::Silent,
            ),
            Some(speaker) => (place != speaker && !line.blind[speaker], false),
        };
        let mut svg = String::from(if speaker == Some(place) { FRAME } else { "" }) + BODY;
        svg += if line.blind[place] {
            GLASSES
        } else {
            "<circle cx='5' cy='83' r='1.6'/>"
        };
        svg += &draw_hat(hat_known.then_some(self.hats()[place]));
        svg += &format!("<text y='126'>{}</text>", place + 1);
        if speaker.is_none_or(|speaker| place <= speaker) {
            svg += &draw_word(self.guesses()[place]);
        }
        if fate_known {
            let lived = speaker.map_or(self.lived()[place], |_| {
                self.guesses()[place] == self.hats()[place]
            });
            svg += if lived { TICK } else { BOLT };
        }
        svg
    }
}

/// One of each part that can change in a game with two colours.
pub(super) fn spares() -> String {
    let hats = [Some(0), Some(1), None].map(draw_hat).concat();
    requote(&(hats + &[0, 1].map(draw_word).concat() + TICK + BOLT + FRAME))
}

/// Single quotes spare the escapes in this file, and no text in a picture has one.
fn requote(svg: &str) -> String {
    svg.replace('\'', "\"")
}

fn draw_hat(colour: Option<usize>) -> String {
    let shape = "<g class='hat'><path d='M-21 75q0-4 6-6L0 31l15 38q6 2 6 6-21 5-42 0z'";
    let Some(colour) = colour else {
        return format!(
            "{shape} fill='none' stroke='currentColor' stroke-dasharray='3'/>\
             <text y='70'>?</text></g>"
        );
    };
    format!("{shape} {}</g>", painted(colour, 70))
}

fn draw_word(colour: usize) -> String {
    let bubble = "M-8 146h4l4-7 4 7h4q8 0 8 8v8q0 8-8 8H-8q-8 0-8-8v-8q0-8 8-8z";
    format!(
        "<g class='word'><path d='{bubble}' {}</g>",
        painted(colour, 164)
    )
}

/// The end of a shape in this colour, and the colour's letter at this height.
fn painted(colour: usize, y: usize) -> String {
    let (fill, letter) = (FILLS.get(colour).unwrap_or(&OTHER_FILL), spell(&[colour]));
    format!("fill='{fill}'/><text y='{y}' fill='#fff' font-weight='bold'>{letter}</text>")
}
