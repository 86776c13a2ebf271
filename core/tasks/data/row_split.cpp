#include "core/tasks/data/row_split.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "core/base/errors.hpp"

namespace descent {

RowSplit::RowSplit(const RowGroups& groups, const RunId& run, Index test_size)
    : groups_(groups), stream_(run.stream(Purpose::inputs)) {
    const RandomStream test_order = run.drawing(Purpose::test_inputs).stream(Purpose::inputs);
    const auto take = [&](Index group, const std::vector<Index>& rows) {
        test_.insert(test_.end(), rows.begin(), rows.end());
        test_groups_.insert(group);
    };
    // A group that is too large for the room left in the test set is skipped. If no other group fills that room, part
    // of the first skipped group does, and that group's other rows are not used at all.
    constexpr int most_passed_over = 100;
    std::vector<Index> passed_over;
    for (Index place = groups.count() - 1;
         place >= 0 && std::ssize(test_) < test_size && passed_over.size() < most_passed_over; --place) {
        const Index group = test_order.shuffled(groups.count(), place);
        const std::vector<Index> rows = groups.members(group);
        std::ssize(test_) + std::ssize(rows) <= test_size ? take(group, rows) : passed_over.push_back(group);
    }
    if (std::ssize(test_) < test_size) take(passed_over.front(), groups.members(passed_over.front()));
    test_.resize(test_size);
    std::ranges::reverse(test_);
}

std::vector<Index> RowSplit::rows_at(Index place) const {
    const Index group = stream_.shuffled(groups_.count(), place);
    return test_groups_.contains(group) ? std::vector<Index>{} : groups_.members(group);
}

Index RowSplit::take_from_front(std::vector<Index>& rows, Index count) const {
    Index place = 0;
    for (; std::ssize(rows) < count; ++place) {
        if (place == groups_.count())
            throw SolveError(fmt::format(
                "only {} rows are left to train on, since the copies of a test row are held out too: lower n",
                rows.size()));
        std::ranges::copy(rows_at(place), std::back_inserter(rows));
    }
    rows.resize(count);
    return place;
}

std::vector<Index> RowSplit::training(Index count) const {
    std::vector<Index> rows;
    take_from_front(rows, count);
    return rows;
}

std::vector<Index> RowSplit::validation(Index n, Index count) const {
    std::vector<Index> rows;
    const Index first_free = take_from_front(rows, n);
    rows.clear();
    for (Index place = groups_.count() - 1; place >= first_free && std::ssize(rows) < count; --place) {
        std::ranges::copy(rows_at(place), std::back_inserter(rows));
    }
    if (rows.empty())
        throw SolveError("no rows are left for a validation set, which chooses among the listed values: lower n");
    rows.resize(std::min(count, std::ssize(rows)));
    std::ranges::reverse(rows);
    return rows;
}

}  // namespace descent
