// Zip archives in memory, which workbooks and .npz files are.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

struct zip;

namespace descent {

/// Everything here throws InputError if the archive is damaged, or unpacks to more than a data file may.
class ZipArchive {
public:
    /// The bytes must outlive it.
    explicit ZipArchive(std::string_view bytes);

    /// In the archive's order.
    [[nodiscard]] std::vector<std::string> names() const;
    /// Letter case does not count in a name.
    [[nodiscard]] bool has(const std::string& name) const;
    [[nodiscard]] std::string unpack(const std::string& name);

private:
    std::unique_ptr<zip, void (*)(zip*)> archive_;
    std::size_t unpacked_ = 0;
};

/// An archive of these names and contents, without compression. The same files always give the same bytes.
std::string zipped(const std::vector<std::pair<std::string, std::string>>& files);

}  // namespace descent
