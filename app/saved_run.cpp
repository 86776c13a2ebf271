#include "app/saved_run.hpp"

#include <fmt/format.h>

#include <random>

#include "app/commands.hpp"
#include "core/errors.hpp"
#include "core/system/files.hpp"
#include "ui/document/opening.hpp"

namespace descent {

SavedRun::SavedRun(std::string path, const Study& study) : path_(std::move(path)) {
    if (names_standard_output(path_)) return;
    fingerprint_ = claim_.emplace(path_).fingerprint();
    if (!fingerprint_) return;
    const StudyFile earlier = loadStudy(path_);
    if (!earlier.study.shares_results_with(study))
        throw InputError(path_ + " holds another study; choose another name, or remove it");
    note_outdated(earlier, path_);
    earlier_rows_ = earlier.results;
}

bool SavedRun::takes_checkpoints() const {
    return claim_ && !names_device(path_);
}

void SavedRun::write(const std::string& text) {
    if (!claim_) return write_output(path_, text);
    if (const auto now = claim_->fingerprint(); refuge_.empty() && (!now || now == fingerprint_)) {
        fingerprint_ = claim_->write(text);
        return;
    }
    if (refuge_.empty()) {
        std::filesystem::path beside = path_;
        refuge_ = beside.replace_extension(fmt::format("{:08x}{}", std::random_device()(), beside.extension().string()))
                      .string();
    }
    write_file(refuge_, text);
    throw FileError(
        fmt::format("something else has changed {}, so these results are in {}; merge joins them", path_, refuge_));
}

void note_outdated(const StudyFile& file, const std::string& name) {
    if (file.outdated)
        say("the results in " + name + " come from another version of the numerics, and are computed again");
}

}  // namespace descent
