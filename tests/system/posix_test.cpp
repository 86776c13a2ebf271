// Limits, links and permissions.
#include <sys/resource.h>

#include <csignal>

#include "core/base/errors.hpp"
#include "core/base/system/files.hpp"
#include "tests/system/scratch_folder.hpp"

namespace descent {
namespace {

namespace fs = std::filesystem;
using Posix = ScratchFolder;

TEST_F(Posix, AFailedWriteLeavesTheOldFileWhole) {
    write_file(folder / "study.json", "old");
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{100, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    EXPECT_THROW(write_file(folder / "study.json", std::string(1000, 'x')), FileError);
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    EXPECT_EQ(read_file(folder / "study.json"), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
}

TEST_F(Posix, AWriteKeepsLinksAndPermissions) {
    write_file(folder / "real", "old");
    fs::permissions(folder / "real", fs::perms{0640});
    fs::create_symlink("real", folder / "link");
    write_file(folder / "link", "new");
    EXPECT_EQ(read_file(folder / "real"), "new");
    EXPECT_TRUE(fs::status(folder / "real").permissions() == fs::perms{0640});
}

}  // namespace
}  // namespace descent
