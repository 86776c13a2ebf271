// Files that another program holds, and text in the system's narrow calls.
#include <windows.h>

#include <fstream>
#include <thread>

#include "core/base/errors.hpp"
#include "core/base/system/files.hpp"
#include "core/base/system/process.hpp"
#include "tests/system/scratch_folder.hpp"

namespace descent {
namespace {

namespace fs = std::filesystem;
using Windows = ScratchFolder;

TEST_F(Windows, AFileThatAnotherProgramHoldsIsLeftWhole) {
    write_file(folder / "runs.csv", "old");
    const std::ifstream spreadsheet(folder / "runs.csv");
    EXPECT_THROW(write_file(folder / "runs.csv", "new"), FileError);
    EXPECT_EQ(read_file(folder / "runs.csv"), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
}

TEST_F(Windows, TheManifestMakesArgumentsAndPathsUtf8) {
    EXPECT_EQ(GetACP(), UINT{CP_UTF8});
    write_file(folder / u8"θ", "");
    EXPECT_NE(GetFileAttributesA((folder.string() + "\\θ").c_str()), INVALID_FILE_ATTRIBUTES);
}

TEST_F(Windows, OnlyTheWorkerStepsBack) {
    std::thread([] {
        lower_thread_priority();
        EXPECT_EQ(GetThreadPriority(GetCurrentThread()), THREAD_PRIORITY_BELOW_NORMAL);
    }).join();
    EXPECT_EQ(GetThreadPriority(GetCurrentThread()), THREAD_PRIORITY_NORMAL);
}

}  // namespace
}  // namespace descent
