// A test with a folder of its own, whose name is neither ASCII nor free of spaces.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <random>
#include <string>

namespace descent {

class ScratchFolder : public testing::Test {
protected:
    void SetUp() override { std::filesystem::create_directories(folder); }
    void TearDown() override { std::filesystem::remove_all(folder); }
    const std::filesystem::path folder =
        (std::filesystem::temp_directory_path() / u8"descent größe θ ").concat(std::to_string(std::random_device()()));
};

}  // namespace descent
