// The file that --save names. It is locked while a command writes to it, and the results that it holds are kept.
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

    /// The rows that the file held at the start; null if it had none.
    [[nodiscard]] const std::shared_ptr<const RowStore>& earlier_rows() const { return earlier_rows_; }
    /// Whether the file can be written repeatedly during a run. A pipe or standard output can be written only once.
    [[nodiscard]] bool takes_checkpoints() const;
    /// Saves the results, with their gaps filled from the earlier rows. If another program has changed the file
    /// meanwhile, the file is left alone, the results go to a new file beside it, and FileError is thrown. Any other
    /// failure throws FileError too.
    void write(Results results, const Shard& shard = {});

private:
    std::string path_;
    Study study_;
    std::optional<FileLock> lock_;  ///< Empty when saving to standard output.
    std::optional<std::size_t> fingerprint_;
    std::shared_ptr<const RowStore> earlier_rows_;
    std::string fallback_path_;
};

/// Tells the user if a file's results cannot be used.
void note_outdated(const StudyFile& file, const std::string& name);

}  // namespace descent
