// The file that --save names, for as long as a command writes to it. Nothing that it holds is lost.
#pragma once

#include <optional>
#include <string>

#include "core/io/study_file.hpp"
#include "ui/document/file_lock.hpp"

namespace descent {

class SavedRun {
public:
    /// `input` is the file that the study came from, if any. Throws FileError if another process is saving there, and
    /// InputError if it holds another study, or results that could not be kept.
    SavedRun(std::string path, Study study, const std::string& input);

    /// What it held; null if nothing.
    [[nodiscard]] const std::shared_ptr<const RowStore>& earlier_rows() const { return earlier_rows_; }
    /// A stream can be written only once.
    [[nodiscard]] bool takes_checkpoints() const;
    /// Saves the results, and in their gaps the earlier rows. If something else has changed the file meanwhile, that is
    /// left alone and they go to a file beside it. Then, as on any failure, it throws FileError.
    void write(Results results, const Shard& shard = {});

private:
    std::string path_;
    Study study_;
    std::optional<FileLock> lock_;  ///< None for standard output.
    std::optional<std::size_t> fingerprint_;
    std::shared_ptr<const RowStore> earlier_rows_;
    std::string fallback_path_;
};

/// Tells the user if a file's results cannot be used.
void note_outdated(const StudyFile& file, const std::string& name);

}  // namespace descent
