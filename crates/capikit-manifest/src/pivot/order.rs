//! The stages of a move, and the cycles that keep objects out of any.

use super::{Cause, Problem, dump::Dump, selection::Selection};

/// Puts each moving object in the first stage after all its parents.
pub(super) fn stages(dump: &Dump<'_>, selection: &Selection<'_, '_>) -> (Vec<Vec<usize>>, Vec<Problem>) {
    let awaited = |at| dump.parents(at).filter(|&(_, parent)| selection.moves(at) && selection.moves(parent)).count();
    let mut awaited: Vec<_> = dump.indices().map(awaited).collect();

    let mut stages = Vec::new();
    let mut stage: Vec<_> = dump.indices().filter(|&at| selection.moves(at) && awaited[at] == 0).collect();
    while !stage.is_empty() {
        let dependents = stage.iter().flat_map(|&at| dump.dependents(at)).map(|&(_, at)| at);
        let mut next = Vec::new();
        for at in dependents.filter(|&at| selection.moves(at)) {
            awaited[at] -= 1;
            next.extend((awaited[at] == 0).then_some(at));
        }
        next.sort_unstable();
        stages.push(std::mem::replace(&mut stage, next));
    }
    (stages, cycles(dump, awaited.iter().map(|&count| count > 0).collect()))
}

/// Searches the objects that got no stage, depth first. Cycles that share an object are reported as one of them,
/// which keeps the report linear in the size of the dump.
fn cycles(dump: &Dump<'_>, mut is_open: Vec<bool>) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut depths = vec![None; is_open.len()];
    for start in dump.indices() {
        if !std::mem::take(&mut is_open[start]) {
            continue;
        }
        let mut path = vec![(start, dump.parents(start))];
        depths[start] = Some(0);
        // The path below this depth reaches into a cycle that has been reported.
        let mut reported = 0;
        while let Some((at, parents)) = path.last_mut() {
            let at = *at;
            let Some((link, parent)) = parents.next() else {
                depths[at] = None;
                path.pop();
                reported = reported.min(path.len());
                continue;
            };
            if std::mem::take(&mut is_open[parent]) {
                depths[parent] = Some(path.len());
                path.push((parent, dump.parents(parent)));
            } else if let Some(depth) = depths[parent].filter(|&depth| depth >= reported) {
                let mut members: Vec<_> = path[depth..].iter().map(|(at, _)| dump.entries[*at].id.clone()).collect();
                members.rotate_right(1);
                problems.push(dump.entries[at].problem(link.field.clone(), Cause::Cycle(members)));
                reported = path.len();
            }
        }
    }
    problems
}
