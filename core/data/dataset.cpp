#include "core/data/dataset.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "core/errors.hpp"
#include "core/numerics/factorisations.hpp"
#include "core/numerics/products.hpp"
#include "core/text/spelling.hpp"

namespace descent {
namespace {

using InputUse = ColumnRole::Use;

/// Sums about the first value, so that a large mean costs no digits.
struct Tally {
    double count = 0;
    double origin = 0;
    double sum = 0;
    double squares = 0;
    double least = INFINITY;

    void add(double value) {
        if (count++ == 0) origin = value;
        sum += value - origin;
        squares += (value - origin) * (value - origin);
        least = std::min(least, value);
    }
};

std::shared_ptr<const Table> with_a_label_for_each_row(const Table& table, std::shared_ptr<const Table> labels) {
    if (labels->rows == table.rows) return labels;
    throw InputError(fmt::format("it has {} rows, and its labels have {}", table.rows, labels->rows));
}

/// "a, b, c and 7 more".
std::string some_of(std::vector<std::string> items) {
    if (const std::size_t count = items.size(); count > 6) {
        items.resize(5);
        items.push_back(fmt::format("{} more", count - 5));
    }
    return listed(items);
}

}  // namespace

Dataset::Dataset(std::shared_ptr<const Table> table, std::shared_ptr<const Table> labels, const DataOptions& options)
    : table_(std::move(table)),
      labels_(with_a_label_for_each_row(*table_, std::move(labels))),
      targets_(*labels_, options) {
    for (ColumnRole& role : column_roles(*table_, options)) inputs_.push_back({std::move(role)});
    using Scaling = DataOptions::Scaling;
    survey(options.scaling != Scaling::guess ? options.scaling
           : table_->image.height > 0        ? Scaling::together
                                             : Scaling::columns);
}

void Dataset::survey(DataOptions::Scaling scaling) {
    std::vector<Tally> tallies(inputs_.size());
    std::vector<std::map<double, double>> counts(inputs_.size());
    std::vector<double> values(inputs_.size());
    for (const std::size_t row : targets_.rows) {
        table_->read(row, 0, values);
        for (std::size_t k = 0; k < values.size(); ++k) {
            if (!std::isfinite(values[k])) continue;
            tallies[k].add(values[k]);
            if (inputs_[k].use == InputUse::categories && ++counts[k][values[k]] == 1 && counts[k].size() > most_levels)
                throw InputError(
                    fmt::format("{} has more categories than the limit of {}", table_->column_words(k), most_levels));
        }
    }
    const auto rows = static_cast<double>(targets_.rows.size());
    std::vector<double> means;
    std::vector<double> variances;
    for (std::size_t k = 0; k < inputs_.size(); ++k) {
        Input& input = inputs_[k];
        const Tally& tally = tallies[k];
        if (input.use == InputUse::target || input.use == InputUse::left_out) continue;
        // A picture keeps its blank corners.
        if (tally.count == 0 || (tally.squares == 0 && table_->image.height == 0)) {
            input = {{InputUse::left_out, tally.count == 0 ? "empty" : "constant"}};
            continue;
        }
        input.filled = static_cast<std::size_t>(rows - tally.count);
        for (const auto& [level, count] : counts[k]) {
            input.levels.push_back(level);
            means.push_back(count / tally.count);
            variances.push_back(count * (1 - count / tally.count) / rows);
        }
        if (input.use == InputUse::categories) continue;
        means.push_back(tally.origin + tally.sum / tally.count);
        variances.push_back(std::max(0.0, tally.squares - tally.sum * tally.sum / tally.count) / rows);
        if (!(variances.back() < 1e200)) throw InputError(table_->column_words(k) + " has values beyond 1e+100");
        if (tally.least == -999 || tally.least == -9999 || tally.least == -99999 || tally.least == -999.9)
            input.remarks.push_back(
                fmt::format("has {}, which is taken as a number; if it means missing, write NA", tally.least));
    }
    if (means.empty())
        throw InputError("no column is left as an input, beside the target " + labels_->column_words(targets_.column));
    if (means.size() > most_columns)
        throw InputError(fmt::format("its categories make {} inputs, and the limit is {}", means.size(), most_columns));
    means_ = Vector::Map(means.data(), std::ssize(means));
    Vector squares = Vector::Map(variances.data(), means_.size());
    if (scaling == DataOptions::Scaling::together) squares.setConstant(squares.mean());
    if (scaling == DataOptions::Scaling::off) squares.setOnes();
    centres_ = scaling == DataOptions::Scaling::off ? Vector::Zero(means_.size()) : means_;
    scales_ = (squares.array() > 0).select(squares.array().rsqrt(), 0);
}

DataShape Dataset::shape() const {
    return {static_cast<double>(targets_.rows.size()), static_cast<int>(means_.size()),
            static_cast<int>(targets_.classes.size()), targets_.null_risk};
}

std::string Dataset::hash() const {
    return labels_ == table_ ? table_->hash : table_->hash + "+" + labels_->hash;
}

Points Dataset::encoded(std::span<const Index> usable, int count) const {
    Points x(std::ssize(usable), means_.size());
    std::vector<double> values(inputs_.size());
    for (Index row = 0; row < x.rows(); ++row) {
        table_->read(targets_.rows[usable[row]], 0, values);
        Index at = 0;
        const auto put = [&](double given, double value) {
            x(row, at) = ((std::isfinite(given) ? value : means_[at]) - centres_[at]) * scales_[at];
            ++at;
        };
        for (std::size_t k = 0; k < values.size(); ++k) {
            if (inputs_[k].use == InputUse::numbers) put(values[k], values[k]);
            for (const double level : inputs_[k].levels) put(values[k], values[k] == level ? 1 : 0);
        }
    }
    if (count == 0) return x;
    const auto& [centre, axes, variances] = components();
    const double mean_square = variances.head(count).mean();
    x.rowwise() -= centre.transpose();
    return product(x, axes.leftCols(count)) * (mean_square > 0 ? 1 / std::sqrt(mean_square) : 0);
}

const Dataset::Components& Dataset::components() const {
    std::call_once(decomposed_, [this] {
        const Index rows = std::ssize(targets_.rows);
        const Vector centre = (means_ - centres_).cwiseProduct(scales_);
        Matrix scatter = Matrix::Zero(centre.size(), centre.size());
        for (Index first = 0; first < rows; first += 512) {
            std::vector<Index> block(std::min<Index>(512, rows - first));
            std::iota(block.begin(), block.end(), first);
            add_outer_product(scatter, encoded(block, 0).transpose().colwise() - centre);
        }
        const SymmetricEigen parts = symmetric_eigen(std::move(scatter), true);
        components_ = {centre, parts.vectors.rowwise().reverse(), parts.values.reverse() / static_cast<double>(rows)};
        // Which way an axis points would otherwise be up to LAPACK.
        for (auto axis : components_.axes.colwise()) {
            if (axis.maxCoeff() < -axis.minCoeff()) axis = -axis;
        }
    });
    return components_;
}

std::vector<std::string> Dataset::report(const std::string& file_name) const {
    std::vector<std::string> done = table_->remarks;
    std::vector<std::string> out;
    const auto remark = [&](const Table& table, std::size_t k, const std::vector<std::string>& remarks) {
        for (const std::string& text : remarks) {
            if (out.size() < 12) out.push_back(fmt::format("{}: {} {}.", file_name, table.column_words(k), text));
        }
    };
    remark(*labels_, targets_.column, targets_.remarks);
    std::vector<std::string> left_out;
    std::vector<std::string> categories;
    std::vector<std::string> with_gaps;
    std::size_t filled = 0;
    for (std::size_t k = 0; k < inputs_.size(); ++k) {
        const Input& input = inputs_[k];
        if (input.use == InputUse::target || input.reason == "ignored") continue;
        if (input.use == InputUse::left_out) left_out.push_back(table_->column_words(k) + " (" + input.reason + ")");
        if (input.use == InputUse::categories) categories.push_back(table_->column_words(k));
        if (input.filled > 0) with_gaps.push_back(table_->column_words(k));
        filled += input.filled;
        remark(*table_, k, table_->columns[k].remarks);
        remark(*table_, k, input.remarks);
    }
    const auto counted = [](std::size_t count, const char* what) {
        return fmt::format("{} {}{}", count, what, count == 1 ? "" : "s");
    };
    if (!left_out.empty()) done.push_back("left out " + some_of(left_out));
    if (!categories.empty()) done.push_back("took " + some_of(categories) + " as categories");
    if (filled > 0)
        done.push_back("filled " + counted(filled, "missing value") + " of " + some_of(with_gaps) + " with the mean");
    if (const std::size_t dropped = table_->rows - targets_.rows.size(); dropped > 0)
        done.push_back("dropped " + counted(dropped, "row") + " without a target");
    if (!done.empty()) out.insert(out.begin(), file_name + ": " + joined(done, "; ") + ".");
    return out;
}

}  // namespace descent
