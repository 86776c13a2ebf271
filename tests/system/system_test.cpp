// What core/system must do alike on every operating system.
#include <gmock/gmock.h>

#include <cmath>
#include <csignal>
#include <cstdio>
#include <thread>

#include "core/base/errors.hpp"
#include "core/base/system/files.hpp"
#include "core/base/system/machine.hpp"
#include "core/base/system/process.hpp"
#include "tests/system/scratch_folder.hpp"

namespace descent {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;
using System = ScratchFolder;

std::string every_byte() {
    std::string bytes = "\r\n\x1A\n";
    for (int k = 0; k < 200'000; ++k) bytes += static_cast<char>(k);
    return bytes;
}

TEST_F(System, AFileIsReplacedByteForByte) {
    const fs::path path = folder / u8"naïve 学.descent";
    write_file(path, "old");
    write_file(path, every_byte());
    EXPECT_EQ(fs::file_size(path), every_byte().size());
    EXPECT_TRUE(read_file(path) == every_byte());
    EXPECT_EQ(fs::directory_iterator(folder)->path().filename().string(), "naïve 学.descent");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
}

TEST_F(System, ARefusalNamesTheFileAndTheCause) {
    EXPECT_THAT([&] { write_file(folder / "missing" / u8"ü", ""); },
                ThrowsMessage<FileError>(HasSubstr("ü: No such file")));
    EXPECT_THAT([&] { read_file(folder / u8"ü"); }, ThrowsMessage<FileError>(HasSubstr("ü: No such file")));
    EXPECT_THAT([&] { write_file(folder, ""); }, ThrowsMessage<FileError>(HasSubstr("Is a directory")));
    EXPECT_THAT([&] { read_file(folder); }, ThrowsMessage<FileError>(HasSubstr("Is a directory")));
    write_file(folder / "large", "");
    fs::resize_file(folder / "large", largest_file + 1);
    EXPECT_THAT([&] { read_file(folder / "large"); }, ThrowsMessage<InputError>(HasSubstr("limit of 256 MiB")));
}

TEST_F(System, TwoSpellingsNameOneFileBeforeItExistsAndAfter) {
    fs::create_directory(folder / "inner");
    for (int round = 0; round < 2; ++round) {
        EXPECT_TRUE(same_file(folder / "a", folder / "inner" / ".." / "a"));
        EXPECT_FALSE(same_file(folder / "a", folder / "b"));
        for (const char* name : {"a", "b"}) write_file(folder / name, "same");
    }
}

TEST_F(System, TheNullDeviceIsWrittenAndNotReplaced) {
    write_file(NULL_DEVICE, "gone");
    EXPECT_TRUE(is_device_or_pipe(NULL_DEVICE));
    EXPECT_EQ(read_file(NULL_DEVICE), "");
    write_file(folder / "plain", "");
    EXPECT_FALSE(is_device_or_pipe(folder / "plain"));
    EXPECT_FALSE(is_device_or_pipe(folder / "absent"));
}

TEST_F(System, RedirectedStreamsCarryBytesAsTheyAre) {
    fs::current_path(folder);
    write_file("in", every_byte());
    // In a process of its own, which on Windows starts this test again, with another folder.
    const auto copy = [] {
        if (std::freopen("in", "r", stdin) == nullptr || std::freopen("out", "w", stdout) == nullptr) std::_Exit(1);
        prepare_streams();
        const std::string bytes = read_standard_input();
        std::fwrite(bytes.data(), 1, bytes.size(), stdout);
        std::fflush(stdout);
        const bool known = is_redirected_standard_output("out") && !is_redirected_standard_output("in");
        std::_Exit(read_file("out") != every_byte() ? 2 : !known ? 3 : standard_error_is_terminal() ? 4 : 0);
    };
    EXPECT_EXIT(copy(), testing::ExitedWithCode(0), "");
    fs::current_path(folder.parent_path());
}

TEST(Process, ARequestToEndReachesItsHandler) {
    for (const int request : {SIGINT, SIGTERM}) {
        const auto ask = [request] {
            on_request_to_end([](int) { std::_Exit(130); });
            std::raise(request);
        };
        EXPECT_EXIT(ask(), testing::ExitedWithCode(130), "");
    }
}

TEST(Machine, HasMemoryAndCores) {
    EXPECT_TRUE(memory_budget() > 1e8 && memory_budget() < 1e15) << memory_budget();
    EXPECT_TRUE(usable_cores() >= 1 && usable_cores() <= static_cast<int>(std::thread::hardware_concurrency()));
    EXPECT_EQ(threads_that_fit(1), 1);
}

TEST_F(System, TheCpuQuotaIsTheTightestOfAGroupAndThoseAboveIt) {
    const auto put = [&](const fs::path& path, const std::string& text) {
        fs::create_directories((folder / path).parent_path());
        write_file(folder / path, text);
    };
    EXPECT_EQ(cpu_quota(folder), INFINITY);
    put("proc/self/cgroup", "0::/job/step\n");
    put("sys/fs/cgroup/job/step/cpu.max", "max 100000\n");
    EXPECT_EQ(cpu_quota(folder), INFINITY);
    put("sys/fs/cgroup/job/cpu.max", "250000 100000\n");
    EXPECT_EQ(cpu_quota(folder), 2.5);

    put("proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/job\n");
    put("sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "50000\n");
    put("sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "-1\n");
    EXPECT_EQ(cpu_quota(folder), INFINITY);
    put("sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "150000\n");
    EXPECT_EQ(cpu_quota(folder), 3);
}

}  // namespace
}  // namespace descent
