// How a study names its data. In memory its paths are absolute; in a file they are relative, and come with hashes.
#pragma once

#include <filesystem>
#include <set>

#include "core/run/plan.hpp"

namespace descent {

/// After reading it from that file. Without one, paths start from the working folder.
void anchor_data(Study& study, const std::filesystem::path& file = {});
/// To be written to that file. The hashes are those of the data that `fitted` was made from, which may have changed
/// since. Other data is read, unless it is held or missing.
Study with_data_recorded(Study study, const std::filesystem::path& file, const Plan* fitted = nullptr);
/// The same for a figure, which goes to other people. It has no settings for data that is not read, and a path only if
/// that gives away nothing of the user's folders; otherwise just the file's name.
Study for_publication(Study study, const std::filesystem::path& file, const Plan* fitted);

/// Every file that some curve reads.
std::set<std::string> data_files_of(const Study& study);
/// Whether that path leads to one of them.
bool is_data_of(const Study& study, const std::filesystem::path& path);
/// The file is now at another path, and so are the missing ones that lay beside it, if they are there too.
void relocate_data(Study& study, const std::string& from, const std::filesystem::path& to);
/// For when the user chooses other data, which has not "changed".
void forget_data_records(Study& study);
/// Whether some curve's data is known to differ. Both studies must have it recorded.
bool data_differs(const Study& a, const Study& b);

enum class KnownBy { path, contents };
/// For comparing: only the one or the other is left of its data's names.
Study with_data_known_by(Study study, KnownBy known);

}  // namespace descent
