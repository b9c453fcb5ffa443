//! Turns the files of this folder into those of a package.

use xxhash_rust::xxh3::xxh3_128;

const METADATA: &str = include_str!("problem.yaml");
const DOMJUDGE_SETTINGS: &str = include_str!("domjudge-problem.ini");
const STRICT_READER: &str = include_str!("strict_reader.h");

/// One game's texts. None has anything that a user typed.
pub struct Sources {
    pub name: &'static str,
    /// The contest that it comes from.
    pub origin: &'static str,
    pub statement: String,
    pub validator: &'static str,
    pub solution: String,
    pub mistakes: &'static [Mistake],
}

/// What makes the accepted solution a wrong one.
pub struct Mistake {
    pub name: &'static str,
    /// A line that says what is wrong, and then the hunks of a unified diff, each under a bare `@@`.
    pub diff: &'static str,
}

pub struct Document {
    /// Its path in the package.
    pub name: String,
    pub text: String,
}

impl Sources {
    pub fn documents(&self, seed: u64) -> Vec<Document> {
        let document = |name: &str, text: &str| Document { name: name.into(), text: text.into() };
        let metadata = METADATA
            .replace("NAME", self.name)
            .replace("SOURCE", self.origin)
            .replace("UUID", &self.uuid(seed));
        let validator =
            replace_once(self.validator, "#include \"../strict_reader.h\"\n", STRICT_READER);
        let mut documents = vec![
            document("problem.yaml", &metadata),
            document("domjudge-problem.ini", DOMJUDGE_SETTINGS),
            document("problem_statement/problem.en.tex", &self.statement),
            document("input_validators/validate.cpp", &validator),
            document("submissions/accepted/solution.cpp", &self.solution),
        ];
        documents.extend(self.mistakes.iter().map(|mistake| Document {
            name: format!("submissions/wrong_answer/{}.cpp", mistake.name),
            text: mistake.made_in(&self.solution),
        }));
        documents
    }

    /// Of version 8, whose bits are the maker's to choose. A hash makes a second run write the same.
    fn uuid(&self, seed: u64) -> String {
        let hash = format!("{:032x}", xxh3_128(format!("{seed} {}", self.statement).as_bytes()));
        format!(
            "{}-{}-8{}-8{}-{}",
            &hash[..8],
            &hash[8..12],
            &hash[13..16],
            &hash[17..20],
            &hash[20..]
        )
    }
}

impl Mistake {
    fn made_in(&self, solution: &str) -> String {
        let mut parts = self.diff.split("@@\n");
        let summary = parts.next().unwrap_or_default();
        let start = format!("// Wrong on purpose.\n// {summary}\n{solution}");
        parts.fold(start, |text, hunk| {
            let side_without = |mark: char| -> String {
                let lines = hunk.split_inclusive('\n').filter(|line| !line.starts_with(mark));
                lines.map(|line| &line[1..]).collect()
            };
            replace_once(&text, &side_without('+'), &side_without('-'))
        })
    }
}

/// Every text is built in, so a test finds any that has drifted from the one that it goes into.
pub fn replace_once(text: &str, old: &str, new: &str) -> String {
    debug_assert_eq!(text.matches(old).count(), 1, "{old}");
    text.replacen(old, new, 1)
}
