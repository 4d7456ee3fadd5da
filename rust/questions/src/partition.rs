//! Which forms a question can tell apart, by partition refinement.

use crate::program::{ExprId, Form};
use crate::{Expr, IndexMap, IndexSet, Measure, Program, Value};

/// A block number for each form. Block 0 has the forms that nothing has looked at.
struct Blocks {
    of_form: Vec<usize>,
    count: usize,
}

impl Blocks {
    /// Parts these forms from the others of their blocks, and from each other by their values.
    fn refine(&mut self, cells: impl Iterator<Item = (Form, Value)>) {
        let mut seen = IndexSet::default();
        for (form, value) in cells {
            self.of_form[form] = self.count + seen.insert_full((self.of_form[form], value)).0;
        }
        self.count += seen.len();
    }
}

impl Program {
    /// Numbers the forms: two get the same number if `roots` cannot tell them apart, and those
    /// that no measure looks at get 0.
    pub fn partition(&self, roots: &[ExprId]) -> Vec<usize> {
        let mut blocks = Blocks { of_form: vec![0; self.choices.len()], count: 1 };
        let mut classes = IndexMap::<usize, Vec<bool>>::default();
        for (id, reach) in self.reaches(roots) {
            let Some(measure) = self.measure(id) else { continue };
            let forms = (0..reach.len()).filter(|&form| reach[form]);
            match measure {
                Measure::Sum { values, .. } => {
                    blocks.refine(forms.filter_map(|form| Some((form, values[form]?.into()))));
                }
                Measure::Groups { keys, .. } => {
                    blocks.refine(forms.filter_map(|form| Some((form, keys[form]? as Value))));
                }
                Measure::Strength { .. } => {
                    let (used, mut faces) = (self.used_by(measure, &reach), IndexSet::default());
                    let face =
                        |form: Form| (form, faces.insert_full(self.faces().kinds[form]).0 as Value);
                    blocks.refine(forms.filter(|&form| used[form]).map(face));
                }
                Measure::Has(_) | Measure::Ways(_) => {}
            }
            for class in self.classes_in(measure) {
                widen(classes.entry(class).or_default(), &reach);
            }
        }
        for (&class, reach) in &classes {
            let members = self.classes[class].iter().filter(|&&form| reach[form]);
            blocks.refine(members.map(|&form| (form, 0)));
        }
        self.with_choices(&blocks.of_form, !classes.is_empty())
    }

    /// Where wild cards adapt, two are alike only if they may become alike cards.
    fn with_choices(&self, blocks: &[usize], adapts: bool) -> Vec<usize> {
        let mut views = IndexSet::from_iter([(0, Vec::new())]);
        let view = |form: Form| {
            let mut choices = Vec::new();
            if adapts {
                choices.extend(self.choices[form].iter().map(|&choice| blocks[choice]));
                choices.sort_unstable();
                choices.dedup();
            }
            if choices == [blocks[form]] {
                choices.clear();
            }
            views.insert_full((blocks[form], choices)).0
        };
        (0..blocks.len()).map(view).collect()
    }

    /// Each needed expression, with the forms that it can be asked of. A condition is asked only
    /// of the cards that its group has taken.
    fn reaches(&self, roots: &[ExprId]) -> Vec<(ExprId, Vec<bool>)> {
        let mut reaches = vec![Vec::new(); self.exprs.len()];
        for &root in roots {
            reaches[root] = vec![true; self.choices.len()];
        }
        let mut found = Vec::new();
        for id in (0..self.exprs.len()).rev() {
            let reach = std::mem::take(&mut reaches[id]);
            match &self.exprs[id] {
                _ if reach.is_empty() => continue,
                Expr::Constant(_) => continue,
                Expr::Apply(_, operands) => {
                    for &operand in operands {
                        widen(&mut reaches[operand], &reach);
                    }
                }
                Expr::Measure(measure) => {
                    let conditions = self.conditions(measure);
                    if !conditions.is_empty() {
                        let used = self.used_by(measure, &reach);
                        for test in conditions {
                            widen(&mut reaches[test], &used);
                        }
                    }
                }
            }
            found.push((id, reach));
        }
        found
    }

    /// The forms within reach that are in one of the measure's classes.
    fn used_by(&self, measure: &Measure, reach: &[bool]) -> Vec<bool> {
        let mut used = vec![false; reach.len()];
        for class in self.classes_in(measure) {
            self.classes[class].iter().for_each(|&form| used[form] = reach[form]);
        }
        used
    }
}

fn widen(reach: &mut Vec<bool>, more: &[bool]) {
    reach.resize(more.len(), false);
    reach.iter_mut().zip(more).for_each(|(own, more)| *own |= more);
}
