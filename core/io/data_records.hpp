// How a study names its data. In memory its paths are absolute; in a file they are relative, and come with hashes.
#pragma once

#include <filesystem>
#include <set>

#include "core/run/plan.hpp"

namespace descent {

/// Makes the paths absolute in a study that was read from `file`. Without a file, they start from the working folder.
void anchor_data(Study& study, const std::filesystem::path& file = {});
/// The study as it is to be written to `file`, with relative paths and hashes. If `fitted` is given, the hashes are
/// those of the data that it was fitted to, which may have changed since. Otherwise the data is read, if it is there.
Study with_data_recorded(Study study, const std::filesystem::path& file, const Plan* fitted = nullptr);
/// The same for a figure, which goes to other people. Settings of data that no curve reads are removed. A path is kept
/// only if it reveals nothing of the user's folders; otherwise just the file's name is. A second file of the same name
/// is called 2-NAME.
Study for_publication(Study study, const std::filesystem::path& file, const Plan* fitted);

/// Every file that some curve reads.
std::set<std::string> data_files_of(const Study& study);
/// For a study and its `for_publication`: each file that is read, by the path that the published one has for it.
std::map<std::string, std::string> published_files(const Study& study, const Study& published);

/// Whether that path leads to one of them.
bool is_data_of(const Study& study, const std::filesystem::path& path);
/// Points the study to a file's new path. Other missing files are looked for in the same new folder.
void relocate_data(Study& study, const std::string& from, const std::filesystem::path& to);
/// Removes the saved hashes. Call it when the user chooses other data, so that the new file is not reported as changed.
void forget_data_records(Study& study);
/// Gives every curve these test files, or with empty paths none.
void set_test_files(Study& study, const std::string& inputs, const std::string& labels);

/// Whether some curve's data is known to differ. Both studies must have it recorded.
bool data_differs(const Study& a, const Study& b);

/// Whether both ask for the same fits, apart from settings that nothing reads, so that their results can be joined.
bool can_share_results(const Study& one, const Study& other);

}  // namespace descent
