// Samples from a data file. Each run has its own split of the rows.
#include "core/tasks/data/data_task.hpp"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <mutex>

#include <numbers>
#include <numeric>
#include "core/base/errors.hpp"
#include "core/base/text/spelling.hpp"
#include "core/base/text/value.hpp"
#include "core/tasks/data/data_files.hpp"
#include "core/tasks/data/data_settings.hpp"
#include "core/tasks/data/dataset.hpp"
#include "core/tasks/data/encoding.hpp"
#include "core/tasks/data/row_split.hpp"
#include "core/tasks/run_data.hpp"

namespace descent {
namespace {

class DataTask : public Task, public DataFiles {
public:
    explicit DataTask(const SettingReader& read) : request_(read_data_request(read)) {}

    [[nodiscard]] std::string name() const override { return "data from a file"; }
    [[nodiscard]] int dimension() const override {
        return request_.components > 0 ? std::min(request_.components, shape().d) : shape().d;
    }
    [[nodiscard]] double mean_square_length() const override { return dimension(); }
    [[nodiscard]] double null_risk() const override { return shape().null_risk; }
    [[nodiscard]] bool standardizes() const override { return request_.options.scaling != DataOptions::Scaling::off; }
    [[nodiscard]] bool samples_are_nested() const override { return false; }
    [[nodiscard]] bool rescales_inputs_alike() const override {
        return dataset() != nullptr && dataset()->scaling() != DataOptions::Scaling::columns &&
               request_.components == 0 && !dataset()->has_gaps();
    }
    [[nodiscard]] bool takes_own_samples() const override { return false; }
    [[nodiscard]] int classes() const override { return shape().classes; }
    [[nodiscard]] bool may_have_classes() const override { return true; }
    [[nodiscard]] bool ranks_by_squared_error() const override { return true; }
    [[nodiscard]] double commonest_share() const override {
        if (test_set() != nullptr) return test_set()->commonest_share;
        return dataset() != nullptr ? dataset()->targets().commonest_share : NAN;
    }
    [[nodiscard]] bool has_own_test_set() const override { return !request_.options.test_data.empty(); }
    [[nodiscard]] int own_test_rows() const override { return has_own_test_set() ? shape().test_rows : 0; }
    [[nodiscard]] double rows() const override { return shape().rows; }
    [[nodiscard]] double share_of_copies() const override {
        return dataset() != nullptr ? static_cast<double>(dataset()->groups().copies()) / rows() : 0;
    }
    [[nodiscard]] const DataRequest& request() const override { return request_; }
    [[nodiscard]] const Dataset* dataset() const override { return state().dataset.get(); }
    [[nodiscard]] std::string absence() const override { return state().absence; }
    void check() const override { (void)state(); }

    [[nodiscard]] std::string fingerprint() const override {
        if (request_.options.data.empty()) return {};
        return "data=" + (dataset() != nullptr ? dataset()->hash() : request_.saved_hash);
    }

    [[nodiscard]] std::string cache_key() const override {
        const auto& [data, labels, text, target, ignore, categories, numbers, task, scaling, test_data, test_labels,
                     test_sheet] = request_.options;
        return fmt::format("{}",
                           std::tuple(fingerprint(), static_cast<int>(text.header), static_cast<int>(text.decimal),
                                      text.not_missing, text.sheet, test_sheet, target, ignore, categories, numbers,
                                      static_cast<int>(task), static_cast<int>(scaling), request_.components));
    }

    [[nodiscard]] std::shared_ptr<const Encoding> fit_encoding(const Problem& problem, const Sample& train,
                                                               const std::stop_token& stop) const override {
        return std::make_shared<const Encoding>(*dataset(), train, request_.components, stop, problem.plain_classes);
    }

    [[nodiscard]] std::string why_no_prediction() const override {
        if (has_own_test_set()) return "it assumes that test and training rows have the same distribution";
        if (dataset() == nullptr) return "it needs the data";
        if (share_of_copies() <= 0.2) return {};
        return "it assumes that no sample repeats, but more than a fifth of the rows are copies";
    }

    [[nodiscard]] std::string why_tests_mislead() const override {
        if (test_set() == nullptr || 20 * test_set()->copies <= test_set()->rows.size()) return {};
        return fmt::format(
            "{} of the {} test rows are in the training data too, so the test error is too low: remove "
            "them from one of the files.",
            test_set()->copies, test_set()->rows.size());
    }

    [[nodiscard]] bool ready() const override {
        if (const std::unique_lock lock(mutex_, std::try_to_lock); lock && state_) return true;
        return missing_file(request_.options).empty() ? dataset_if_held(request_.options) != nullptr
                                                      : saved_shape().has_value();
    }

    [[nodiscard]] std::string why_not_applicable(const Problem& problem) const override {
        if (request_.components > shape().d)
            return fmt::format("the data has only {} inputs, so it cannot have more principal components", shape().d);
        if (request_.components > 0 && shape().d > Dataset::widest_for_components)
            return fmt::format("principal components are limited to data with at most {} inputs",
                               Dataset::widest_for_components);
        if (problem.label_noise > 0 && classes() == 0) return "label_noise needs classes: for regression, use noise";
        if (problem.noise > 0 && problem.plain_classes && classes() > 0)
            return "this loss needs labels that are classes, so noise cannot be added to them: use label_noise";
        if (problem.n <= problem.most_samples()) return {};
        if (has_own_test_set()) return fmt::format("the data has {} rows to train on", problem.most_samples());
        return fmt::format("the data has {} rows to train on, besides the {} that are held out for testing",
                           problem.most_samples(), problem.test_size());
    }

    [[nodiscard]] std::vector<std::string> notes() const override {
        if (dataset() == nullptr) return {absence() + " Saved results are shown, and nothing is computed."};
        const std::string file = file_name_of(request_.options.data);
        std::vector<std::string> out = dataset()->report(file);
        if (test_set() != nullptr && !test_set()->remarks.empty())
            out.push_back(file_name_of(request_.options.test_data) +
                          ", the test set: " + joined(test_set()->remarks, "; ") + ".");
        if (!request_.saved_hash.empty() && request_.saved_hash != dataset()->hash()) {
            out.insert(out.begin(),
                       file + (request_.options.labels.empty() ? "" : " or its labels") +
                           (has_own_test_set() ? " or its test set" : "") +
                           " has changed since this study was saved, so none of its saved results is used.");
        }
        return out;
    }

    [[nodiscard]] Sample draw(const Problem& problem, const RunId& run, Purpose purpose, Index count, Points /*known*/,
                              const std::stop_token& /*stop*/) const override {
        if (dataset() == nullptr) throw FileError(absence());
        const RowSplit split(dataset()->groups(), run, problem.held_out());
        Sample out;
        if (purpose == Purpose::test_inputs && has_own_test_set()) {
            out.rows.resize(own_test_rows());
            std::iota(out.rows.begin(), out.rows.end(), std::ssize(dataset()->targets().rows));
        } else if (purpose == Purpose::test_inputs) {
            out.rows = split.test();
        } else if (purpose == Purpose::validation_inputs) {
            out.rows = split.validation(problem.n, count);
        } else if (purpose == Purpose::fresh_inputs) {
            if (static_cast<double>(problem.n + count) > problem.most_samples())
                throw SolveError("the data has too few rows for a refit on new samples: lower n or refit_n");
            out.rows = split.training(problem.n + count);
            out.rows.erase(out.rows.begin(), out.rows.begin() + problem.n);
        } else {
            out.rows = split.training(count);
        }
        std::vector<double> values;
        for (const Index row : out.rows) values.push_back(dataset()->usable_row(row).target);
        out.truth = to_outputs(values, classes());
        // At ±1/√2, two classes have the same squared errors as their two indicators would.
        if (classes() == 2 && !problem.plain_classes) out.truth *= std::numbers::sqrt2 / 2;
        out.noise.setZero(out.truth.size());
        return out;
    }

private:
    struct State {
        std::shared_ptr<const Dataset> dataset;
        DataShape shape;
        std::string absence;
    };

    [[nodiscard]] std::optional<DataShape> saved_shape() const {
        const auto saved = request_.saved_hash.empty() ? std::nullopt : DataShape::from_text(request_.saved_shape);
        return saved && (saved->test_rows > 0) == has_own_test_set() ? saved : std::nullopt;
    }
    [[nodiscard]] const DataShape& shape() const { return state().shape; }
    [[nodiscard]] const TestSet* test_set() const { return dataset() != nullptr ? dataset()->test_set() : nullptr; }

    /// The files are read once, and what was found is kept, so that a plan's keys and its fits are of the same data.
    [[nodiscard]] const State& state() const {
        const std::scoped_lock lock(mutex_);
        if (state_) return *state_;
        const std::string missing = missing_file(request_.options);
        if (missing.empty()) {
            const auto found = dataset_from(request_.options);
            return state_.emplace(State{found, found->shape()});
        }
        const auto absence = [&](const std::string& file) {
            return "The data file " + file + " is missing." + (request_.note.empty() ? "" : " " + request_.note);
        };
        const auto saved = saved_shape();
        if (!saved) throw FileError(absence(missing));
        // This sentence goes into captions, which must not name the user's folders.
        return state_.emplace(State{nullptr, *saved, absence(file_name_of(missing))});
    }

    DataRequest request_;
    mutable std::mutex mutex_;
    mutable std::optional<State> state_;
};

}  // namespace

std::string DataShape::text() const {
    return fmt::format("{} {} {} {}", rows, d, classes, null_risk) +
           (test_rows > 0 ? fmt::format(" {}", test_rows) : "");
}

std::optional<DataShape> DataShape::from_text(const std::string& text) {
    std::vector<std::string> words;
    boost::algorithm::split(words, text, boost::algorithm::is_any_of(" "));
    const bool has_test_rows = words.size() > 4;
    words.resize(5);
    const auto number = [&](std::size_t k) {
        return plain_number(words[k]).value_or(k == 4 && !has_test_rows ? 0 : NAN);
    };
    if (!(number(0) >= 5 && number(0) <= largest_data_file && number(1) >= 1 && number(1) <= most_columns &&
          number(2) >= 0 && number(2) <= most_levels && number(3) >= 0 && number(4) >= 0 &&
          number(4) <= largest_data_file))
        return std::nullopt;
    return DataShape{number(0), static_cast<int>(number(1)), static_cast<int>(number(2)), number(3),
                     static_cast<int>(number(4))};
}

TaskKind data_task() {
    return {
        .inputs = {{inputs_from_files, "data from a file", "the rows of a data file"}},
        .choices = {{"My data", "The rows of a table, or images with their labels.", {{"inputs", inputs_from_files}}}},
        .settings = data_settings(),
        .read = read_task_as<DataTask>};
}

}  // namespace descent
