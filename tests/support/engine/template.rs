//! The template language of the pack generators.

use drawsnear::dice::Dice;

/// The number of generated entries of each kind.
pub const ENTRY_COUNT: i64 = 8;

/// Resolves random choices: `<a|b>` is one alternative, `<1..9>` an integer in that inclusive range, and `#` an
/// entry index below [`ENTRY_COUNT`].
pub struct TemplateExpander {
    dice: Dice,
}

impl TemplateExpander {
    pub fn from_seed(seed: u64) -> Self {
        Self { dice: Dice::seeded(seed) }
    }

    /// Expands the innermost choices of `template` first.
    pub fn expand(&mut self, template: &str) -> String {
        let mut text = template.to_owned();
        while let Some(end_index) = text.find('>') {
            let start_index = text[..end_index].rfind('<').unwrap();
            let replacement = self.resolve_choice(&text[start_index + 1..end_index]);
            text.replace_range(start_index..=end_index, &replacement);
        }
        while text.contains('#') {
            let entry_index = self.dice.roll_below("entry", ENTRY_COUNT);
            text = text.replacen('#', &entry_index.to_string(), 1);
        }
        text
    }

    fn resolve_choice(&mut self, expression: &str) -> String {
        if let Some((min, max)) = expression.split_once("..") {
            return self.dice.roll_between("integer", min.parse().unwrap(), max.parse().unwrap()).to_string();
        }
        let alternatives: Vec<_> = expression.split('|').collect();
        let index = self.dice.roll_below("alternative", alternatives.len() as i64) as usize;
        alternatives[index].to_owned()
    }
}
