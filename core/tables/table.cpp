#include "core/tables/table.hpp"

#include <fmt/format.h>
#include <xxhash.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include "core/base/errors.hpp"
#include "core/base/system/machine.hpp"
#include "core/base/text/spelling.hpp"
#include "core/base/text/unicode.hpp"
#include "core/base/text/value.hpp"
#include "core/tables/readers.hpp"
#include "core/tables/zip_archive.hpp"

namespace descent {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view gzip_signature = "\x1F\x8B";

/// Decompresses all members of a gzip file. Calls `take` with each piece of output, and the share of the input read so
/// far.
void unpack(std::string& packed, const std::function<void(std::string_view piece, double share)>& take) {
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(packed.data()), .avail_in = static_cast<uInt>(packed.size())};
    if (inflateInit2(&stream, 16 + MAX_WBITS) != Z_OK) throw std::bad_alloc{};
    const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
    std::string piece(1 << 18, '\0');
    for (;;) {
        stream.next_out = reinterpret_cast<Bytef*>(piece.data());
        stream.avail_out = piece.size();
        const int status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            throw InputError("it is a gzip file that is damaged or cut short");
        const std::size_t read = packed.size() - stream.avail_in;
        take({piece.data(), piece.size() - stream.avail_out},
             static_cast<double>(read) / static_cast<double>(packed.size()));
        if (status != Z_STREAM_END) continue;
        // Zeros may pad a member. Anything else must be the start of another member.
        const std::size_t next = packed.find_first_not_of('\0', read);
        if (next == std::string::npos) return;
        stream.next_in += next - read;
        stream.avail_in -= next - read;
        inflateReset(&stream);
    }
}

// The size that a gzip file states cannot be trusted. So a large file is unpacked twice: first only to measure it, and
// then to keep it.
std::string gunzip(std::string packed, const ReadProgress& progress) {
    constexpr std::size_t kept_at_first = 60 << 20;
    std::string out;
    std::size_t size = 0;
    unpack(packed, [&](std::string_view piece, double share) {
        size += piece.size();
        if (size > largest_data_file) refuse_unpacked_size();
        if (size <= kept_at_first) out += piece;
        progress(share);
    });
    if (size == out.size()) return out;
    std::string().swap(out);
    require_room_for_data(static_cast<double>(size));
    out.reserve(size);
    unpack(packed, [&](std::string_view piece, double share) {
        out += piece;
        progress(share);
    });
    return out;
}

void refuse_other_formats(std::string_view bytes) {
    constexpr const char* pickle =
        "a Python pickle, which is not read because it could run code: save the table as CSV or .npy";
    constexpr std::array<std::pair<std::string_view, const char*>, 15> signatures = {{
        {"\xD0\xCF\x11\xE0",
         "an old Excel workbook (.xls), or one with a password: save it as a plain .xlsx or as CSV"},
        {"PAR1", "a Parquet file: save the table as CSV"},
        {"ARROW1", "an Arrow or Feather file: save the table as CSV"},
        {"\x89HDF", "an HDF5 file: save the table as CSV or .npy"},
        {"MATLAB ", "a MATLAB file: save the table as CSV"},
        {"SQLite format", "a database: save the table as CSV"},
        {"\x80\x02", pickle},
        {"\x80\x03", pickle},
        {"\x80\x04", pickle},
        {"\x80\x05", pickle},
        {"BZh91AY", "compressed with bzip2: unpack it, or use gzip"},
        {"\xFD"
         "7zXZ",
         "compressed with xz: unpack it, or use gzip"},
        {"\x28\xB5\x2F\xFD", "compressed with Zstandard: unpack it, or use gzip"},
        {"<?xml", "XML: save the table as CSV"},
        {"%PDF", "a PDF: save the table as CSV"},
    }};
    // A CSV file may also start with a name such as PAR1. Unlike the binary formats, it has no control characters.
    const bool text = std::ranges::none_of(bytes.substr(0, 4096), [](unsigned char byte) { return byte < '\t'; });
    for (const auto& [signature, what] : signatures) {
        const bool may_be_a_name = text && signature.front() >= 'A' && signature.front() <= 'Z';
        if (bytes.starts_with(signature) && !may_be_a_name) throw InputError(std::string("it is ") + what);
    }
}

Table read_archive(std::string_view bytes, const TextOptions& options, const ReadProgress& progress) {
    ZipArchive archive(bytes);
    if (archive.has(workbook_part)) return read_workbook(archive, options, progress);
    if (std::ranges::any_of(archive.names(), [](const std::string& name) { return name.ends_with(".npy"); }))
        return read_npz(archive, options);
    throw InputError(
        "it is a zip archive, or a workbook of another kind (.ods, .xlsb): unpack it, or save the table as "
        ".xlsx or CSV");
}

void copy_doubles(const char* first, std::size_t /*stride*/, std::span<double> out) {
    std::memcpy(out.data(), first, out.size_bytes());
}

Table read_unpacked(std::string bytes, const TextOptions& options, const ReadProgress& progress) {
    if (bytes.starts_with("PK\x03\x04")) return read_archive(bytes, options, progress);
    if (bytes.starts_with(npy_signature)) return read_npy(std::move(bytes));
    if (bytes.starts_with("\0\0"sv) && bytes.size() >= 4) return read_idx(std::move(bytes));
    refuse_other_formats(bytes);
    require_room_for_data(2.0 * static_cast<double>(bytes.size()));
    bytes = as_utf8(bytes);
    if (bytes.find('\0') != std::string::npos) refuse_unknown_format();
    const std::size_t first = bytes.find_first_not_of(" \t\r\n[\xEF\xBB\xBF");
    if (first != std::string::npos && bytes[first] == '{') throw InputError("it is JSON: save the table as CSV");
    const std::string_view text = std::string_view(bytes).substr(bytes.starts_with("\uFEFF") ? 3 : 0);
    return is_libsvm(text) ? read_libsvm(text, progress) : read_text_table(text, options, progress);
}

}  // namespace

std::string Column::text_of(double value) const {
    return levels.empty() ? number_text(value) : levels[static_cast<std::size_t>(value)];
}

std::string hash_of(const Table& table, const Table& labels) {
    return &labels == &table ? table.hash : table.hash + "+" + labels.hash;
}

std::string Table::column_words(std::size_t column) const {
    return columns[column].name.empty() ? fmt::format("column {}", column + 1) : in_quotes(columns[column].name);
}

Table table_of_zeros(std::size_t rows, std::vector<Column> columns) {
    require_column_limit(columns.size());
    const std::size_t row_bytes = columns.size() * sizeof(double);
    require_room_for_data(static_cast<double>(rows) * static_cast<double>(row_bytes));
    return {.rows = rows,
            .columns = std::move(columns),
            .bytes = std::string(rows * row_bytes, '\0'),
            .row_stride = row_bytes,
            .column_stride = sizeof(double),
            .convert = copy_doubles};
}

void Table::write(std::size_t row, std::size_t first_column, std::span<const double> values) {
    std::memcpy(&bytes[row * row_stride + first_column * column_stride], values.data(), values.size_bytes());
}

void Table::preview_numbers() {
    std::vector<double> values(columns.size());
    for (std::size_t row = 0; row < std::min(rows, preview_rows); ++row) {
        read(row, 0, values);
        std::vector<std::string>& texts = first_rows.emplace_back();
        for (const double value : values) texts.push_back(fmt::format("{:.6g}", value));
    }
}

bool Table::has_names() const {
    return std::ranges::any_of(columns, [](const Column& column) { return !column.name.empty(); });
}

void require_column_limit(std::size_t columns) {
    if (columns > most_columns)
        throw InputError(fmt::format("it has {} columns, and the limit is {}", columns, most_columns));
}

void refuse_unknown_format() {
    throw InputError("it is not a text, .npy or IDX file: save the table as CSV");
}

void refuse_unpacked_size() {
    throw InputError(fmt::format("it unpacks to more than the limit of {} MiB", largest_data_file >> 20));
}

void require_room_for_data(double bytes) {
    if (bytes < 1e7 || 1.2 * bytes <= memory_budget()) return;
    throw InputError(fmt::format("reading it would take about {:.0f} MB of memory, and {:.0f} MB is available",
                                 1.2 * bytes / 1e6, memory_budget() / 1e6));
}

std::string hash_of(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

Table read_table(std::string bytes, const TextOptions& options, const ReadProgress& progress) {
    const std::string hash = hash_of(bytes);
    const ReadProgress report = progress ? progress : [](double /*share*/) {};
    if (bytes.starts_with(gzip_signature)) bytes = gunzip(std::move(bytes), report);
    Table table = read_unpacked(std::move(bytes), options, report);
    table.hash = hash;
    return table;
}

}  // namespace descent
