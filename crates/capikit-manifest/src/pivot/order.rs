//! Sorts the moving objects into stages, so that each is created after its owners, its Cluster and its class. Objects
//! in a cycle get no stage, and are reported.

use super::{
    dump::Dump,
    problem::{Cause, Problem},
    selection::Selection,
};

/// Puts each moving object in the first stage after all its parents. Returns the stages, and an error for each cycle.
pub(super) fn stages(dump: &Dump<'_>, selection: &Selection<'_, '_>) -> (Vec<Vec<usize>>, Vec<Problem>) {
    let pending_parents =
        |index| dump.parents(index).filter(|&(_, parent)| selection.moves(index) && selection.moves(parent)).count();
    let mut pending_parents: Vec<_> = dump.indices().map(pending_parents).collect();

    let mut stages = Vec::new();
    let mut stage: Vec<_> =
        dump.indices().filter(|&index| selection.moves(index) && pending_parents[index] == 0).collect();
    while !stage.is_empty() {
        let dependents = stage.iter().flat_map(|&index| dump.dependents(index)).map(|&(_, index)| index);
        let mut next = Vec::new();
        for index in dependents.filter(|&index| selection.moves(index)) {
            pending_parents[index] -= 1;
            next.extend((pending_parents[index] == 0).then_some(index));
        }
        next.sort_unstable();
        stages.push(std::mem::replace(&mut stage, next));
    }
    (stages, find_cycles(dump, pending_parents.iter().map(|&count| count > 0).collect()))
}

/// Finds the cycles among the objects that got no stage, which start out as `is_unvisited`, by a depth-first search. Of
/// cycles that share an object only one is reported, which keeps the report linear in the size of the dump.
fn find_cycles(dump: &Dump<'_>, mut is_unvisited: Vec<bool>) -> Vec<Problem> {
    let mut problems = Vec::new();
    // For each object on the current path of the search, its index in that path.
    let mut depths = vec![None; is_unvisited.len()];
    for start in dump.indices() {
        if !std::mem::take(&mut is_unvisited[start]) {
            continue;
        }
        let mut path = vec![(start, dump.parents(start))];
        depths[start] = Some(0);
        // This many objects at the start of the path are in, or lead to, a cycle that has been reported.
        let mut reported = 0;
        while let Some((index, parents)) = path.last_mut() {
            let index = *index;
            let Some((dependency, parent)) = parents.next() else {
                depths[index] = None;
                path.pop();
                reported = reported.min(path.len());
                continue;
            };
            if std::mem::take(&mut is_unvisited[parent]) {
                depths[parent] = Some(path.len());
                path.push((parent, dump.parents(parent)));
            } else if let Some(depth) = depths[parent].filter(|&depth| depth >= reported) {
                let mut members: Vec<_> =
                    path[depth..].iter().map(|(index, _)| dump.entries[*index].id.clone()).collect();
                members.rotate_right(1);
                problems.push(dump.entries[index].problem(dependency.field.clone(), Cause::Cycle(members)));
                reported = path.len();
            }
        }
    }
    problems
}
