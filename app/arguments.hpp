// The command line, read into a plain struct.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/io/study_file.hpp"

namespace descent {

struct Arguments {
    /// The function that carries out the command, such as run_command. It returns the exit status.
    int (*command)(const Arguments&) = nullptr;
    /// The first word of the command line.
    std::string program;
    std::string study;
    std::vector<std::string> sets;
    std::optional<int> runs;
    std::optional<std::uint64_t> seed;
    int threads = 0;
    std::vector<std::string> plots;
    std::string csv;
    std::string summary;
    std::string theory;
    std::string arrays;
    std::vector<std::string> figures;
    std::vector<std::string> below;
    std::string save;
    Shard shard;
    std::vector<std::string> parts;
    int curve = 0;
    int run = 0;
    std::string out;
    std::string lesson;
    bool no_answers = false;
    bool data_rows = false;
    bool with_data = false;
    std::string screenshot;
    bool list_settings = false;

    /// Returns the file that STUDY or --lesson names. It is empty for a built-in name and for standard input.
    [[nodiscard]] std::string input() const;
    [[nodiscard]] bool changes_study() const { return !sets.empty() || runs || seed; }
    /// Returns STUDY with --set, --runs, --seed, --plot and --below applied. Without a STUDY, the window starts from
    /// the first preset, and the other commands from the default settings.
    [[nodiscard]] StudyFile open() const;
};

/// Parses the command line. For --help and --version, it prints the answer and returns nothing. Throws InputError.
std::optional<Arguments> read_arguments(int argc, char** argv);

}  // namespace descent
