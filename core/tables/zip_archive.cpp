#include "core/tables/zip_archive.hpp"

#include <fmt/format.h>
#include <zip.h>

#include "core/base/errors.hpp"
#include "core/tables/readers.hpp"
#include "core/tables/table.hpp"

namespace descent {
namespace {

using ZipSource = std::unique_ptr<zip_source_t, void (*)(zip_source_t*)>;

ZipSource source_of(std::string_view bytes) {
    ZipSource source(zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr), zip_source_free);
    if (!source) throw std::bad_alloc{};
    return source;
}

/// The archive shares the source with the caller. Null if the source holds no archive.
zip_t* open_archive(const ZipSource& source, int flags) {
    zip_t* archive = zip_open_from_source(source.get(), flags, nullptr);
    if (archive != nullptr) zip_source_keep(source.get());
    return archive;
}

[[noreturn]] void refuse_archive() {
    throw InputError(
        "it is a workbook or a zip archive that is damaged, cut short or locked by a password: save it again, or save "
        "the table as CSV");
}

}  // namespace

ZipArchive::ZipArchive(std::string_view bytes) : archive_(open_archive(source_of(bytes), ZIP_RDONLY), zip_discard) {
    if (!archive_) refuse_archive();
}

std::vector<std::string> ZipArchive::names() const {
    std::vector<std::string> out;
    for (zip_int64_t k = 0; k < zip_get_num_entries(archive_.get(), 0); ++k) {
        if (const char* name = zip_get_name(archive_.get(), k, 0)) out.emplace_back(name);
    }
    return out;
}

bool ZipArchive::has(const std::string& name) const {
    return zip_name_locate(archive_.get(), name.c_str(), ZIP_FL_NOCASE) >= 0;
}

std::string ZipArchive::unpack(const std::string& name) {
    zip_stat_t entry;
    if (zip_stat(archive_.get(), name.c_str(), ZIP_FL_NOCASE, &entry) != 0) refuse_archive();
    if (entry.size > largest_data_file - unpacked_) refuse_unpacked_size();
    unpacked_ += entry.size;
    require_room_for_data(static_cast<double>(unpacked_));
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(archive_.get(), entry.index, 0),
                                                                 zip_fclose);
    // The attempt to read one more byte checks both the stated size and the checksum.
    std::string bytes(entry.size, '\0');
    char beyond = 0;
    if (!file || zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes) ||
        zip_fread(file.get(), &beyond, 1) != 0)
        refuse_archive();
    return bytes;
}

std::string zipped(const std::vector<std::pair<std::string, std::string>>& files) {
    constexpr time_t fixed_date = 1'000'000'000;
    const ZipSource target = source_of({});
    std::unique_ptr<zip_t, void (*)(zip_t*)> archive(open_archive(target, ZIP_TRUNCATE), zip_discard);
    // In memory, nothing else can fail.
    const auto require = [](bool done) {
        if (!done) throw std::bad_alloc{};
    };
    require(archive != nullptr);
    for (const auto& [name, bytes] : files) {
        const ZipSource source = source_of(bytes);
        const zip_int64_t index = zip_file_add(archive.get(), name.c_str(), source.get(), 0);
        require(index >= 0);
        zip_source_keep(source.get());
        zip_set_file_compression(archive.get(), index, ZIP_CM_STORE, 0);
        zip_file_set_mtime(archive.get(), index, fixed_date, 0);
    }
    require(zip_close(archive.get()) == 0);
    std::ignore = archive.release();  // Closing has freed it.

    zip_stat_t written;
    require(zip_source_stat(target.get(), &written) == 0 && zip_source_open(target.get()) == 0);
    std::string out(written.size, '\0');
    require(zip_source_read(target.get(), out.data(), out.size()) == std::ssize(out));
    return out;
}

}  // namespace descent
