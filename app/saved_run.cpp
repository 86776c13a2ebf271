#include "app/saved_run.hpp"

#include <fmt/format.h>

#include <random>

#include "app/commands.hpp"
#include "core/base/errors.hpp"
#include "core/base/system/files.hpp"
#include "core/io/data_records.hpp"
#include "ui/document/opening.hpp"

namespace descent {

namespace {

/// Returns `study` with the title, description, view, labels and colours of `saved`. Its fits stay the same.
Study presented_as(const Study& saved, Study study) {
    std::tie(study.title, study.description, study.view) = std::tie(saved.title, saved.description, saved.view);
    for (std::size_t k = 0; k < study.curves.size(); ++k) {
        Overrides own = std::move(study.curves[k].settings);
        study.curves[k] = saved.curves[k];
        study.curves[k].settings = std::move(own);
    }
    return study;
}

}  // namespace

SavedRun::SavedRun(std::string path, Study study, const std::string& input)
    : path_(std::move(path)), study_(std::move(study)) {
    if (names_standard_output(path_)) return;
    fingerprint_ = lock_.emplace(path_).fingerprint();
    if (!fingerprint_) return;
    const StudyFile earlier = loadStudy(path_);
    const auto refuse = [&](const std::string& what) {
        throw InputError(path_ + " holds " + what + "; choose another name, or remove it");
    };
    earlier_rows_ = earlier.results;
    if (earlier_rows_ && !earlier_rows_->entries().empty() &&
        data_differs(earlier.study, with_data_recorded(study_, path_)))
        refuse("results on other data, or on this data before it changed");
    if (!can_share_results(earlier.study, study_)) refuse("another study");
    if (earlier.outdated) refuse("results from an incompatible version of Descent Lab");
    const Study kept = presented_as(earlier.study, study_);
    if (same_file(path_, input) || kept == study_) return;
    study_ = kept;
    say(path_ + " already exists, and keeps its own title, labels and view.");
}

bool SavedRun::takes_checkpoints() const {
    return lock_ && !is_device_or_pipe(path_);
}

void SavedRun::write(Results results, const Shard& shard) {
    if (earlier_rows_) results.fill_from(*earlier_rows_, Results::Lacking::kept);
    const std::string text =
        study_text(with_data_recorded(study_, path_, results.plan.get()), results, shard, earlier_rows_.get());
    if (!lock_) return write_output(path_, text);
    if (const auto now = lock_->fingerprint(); fallback_path_.empty() && (!now || now == fingerprint_)) {
        fingerprint_ = lock_->write(text);
        return;
    }
    if (fallback_path_.empty()) {
        std::filesystem::path beside = path_;
        fallback_path_ =
            beside.replace_extension(fmt::format("{:08x}{}", std::random_device()(), beside.extension().string()))
                .string();
    }
    write_file(fallback_path_, text);
    throw FileError(fmt::format(
        "another program has changed {}, so these results are in {}; `descent-lab merge` joins the two files", path_,
        fallback_path_));
}

void note_outdated(const StudyFile& file, const std::string& name) {
    if (file.outdated)
        say("the results in " + name + " come from an incompatible version of Descent Lab, and are computed again");
}

}  // namespace descent
