// The two binary formats, NumPy's .npy and MNIST's IDX. Each is a short header and then plain numbers.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <boost/endian/conversion.hpp>
#include <cstdint>
#include <cstring>
#include <map>
#include <numeric>

#include "core/base/errors.hpp"
#include "core/base/text/spelling.hpp"
#include "core/math/matrix.hpp"
#include "core/tables/readers.hpp"
#include "core/tables/records.hpp"
#include "core/tables/table.hpp"

namespace descent {
namespace {

/// A Table::Convert for values of the type Stored. `swapped` reverses each value's bytes.
template <typename Stored, bool swapped>
void convert_values(const char* first, std::size_t stride, std::span<double> out) {
    std::size_t k = 0;
    // The compiler converts a run of a fixed length with vector instructions.
    for (std::array<Stored, 16> run{}; !swapped && stride == sizeof(Stored) && k + run.size() <= out.size();
         k += run.size()) {
        std::memcpy(run.data(), first + k * stride, sizeof run);
        for (std::size_t i = 0; i < run.size(); ++i) out[k + i] = static_cast<double>(run[i]);
    }
    for (; k < out.size(); ++k) {
        std::array<char, sizeof(Stored)> bytes{};
        std::memcpy(bytes.data(), first + k * stride, sizeof(Stored));
        if (swapped) std::ranges::reverse(bytes);
        out[k] = static_cast<double>(std::bit_cast<Stored>(bytes));
    }
}

struct Element {
    std::size_t size;
    std::array<Table::Convert, 2> convert;  ///< For this machine's byte order, and for the other.
};

template <typename Stored>
Element element_of() {
    return {sizeof(Stored), {convert_values<Stored, false>, convert_values<Stored, (sizeof(Stored) > 1)>}};
}

/// The supported element types, by NumPy's code.
const std::map<std::string, Element> element_types = {
    {"b1", element_of<std::uint8_t>()},  {"u1", element_of<std::uint8_t>()},  {"i1", element_of<std::int8_t>()},
    {"u2", element_of<std::uint16_t>()}, {"i2", element_of<std::int16_t>()},  {"u4", element_of<std::uint32_t>()},
    {"i4", element_of<std::int32_t>()},  {"u8", element_of<std::uint64_t>()}, {"i8", element_of<std::int64_t>()},
    {"f2", element_of<Eigen::half>()},   {"f4", element_of<float>()},         {"f8", element_of<double>()}};

ImageShape image_shape(const std::vector<std::size_t>& shape) {
    if (shape.size() == 3) return {shape[1], shape[2]};
    if (shape.size() != 4) return {};
    return shape[1] <= 4 && shape[3] > 4 ? ImageShape{shape[2], shape[3], shape[1], true}
                                         : ImageShape{shape[1], shape[2], shape[3]};
}

/// Reorders an array of three or more axes that is in Fortran order. There each pixel's values are contiguous, as a
/// column of the table, but the pixels' first index varies fastest. Afterwards their last index does.
void put_columns_in_c_order(std::string& bytes, std::size_t start, const std::vector<std::size_t>& shape) {
    require_room_for_data(2.0 * static_cast<double>(bytes.size()));
    const std::string given = bytes.substr(start);
    const std::size_t columns = std::accumulate(shape.begin() + 1, shape.end(), std::size_t{1}, std::multiplies{});
    const std::size_t length = given.size() / columns;
    for (std::size_t from = 0; from < columns; ++from) {
        std::size_t to = 0;
        for (std::size_t axis = 1, rest = from; axis < shape.size(); rest /= shape[axis++])
            to = to * shape[axis] + rest % shape[axis];
        given.copy(&bytes[start + to * length], length, from * length);
    }
}

Table array_table(std::string bytes, std::size_t start, const ArrayHeader& header, std::endian order) {
    const std::vector<std::size_t>& shape = header.shape;
    if (shape.empty() || std::ranges::count(shape, 0) > 0) throw ArrayWithoutRows();
    const Element& element = element_types.at(header.type);
    double columns = 1;
    for (std::size_t k = 1; k < shape.size(); ++k) columns *= static_cast<double>(shape[k]);
    const double promised = static_cast<double>(shape[0]) * columns * static_cast<double>(element.size);
    if (const auto held = static_cast<double>(bytes.size() - start); promised != held)
        throw InputError(fmt::format(
            "it is damaged or incomplete: its header promises {} bytes of values, but it has {}", promised, held));

    const auto width = static_cast<std::size_t>(columns);
    require_column_limit(width);
    if (header.by_columns && shape.size() > 2) put_columns_in_c_order(bytes, start, shape);
    Table table{.rows = shape[0],
                .columns = std::vector<Column>(width),
                .image = image_shape(shape),
                .bytes = std::move(bytes),
                .start = start,
                .row_stride = element.size * (header.by_columns ? 1 : width),
                .column_stride = element.size * (header.by_columns ? shape[0] : 1),
                .convert = element.convert[order == std::endian::native ? 0 : 1]};
    table.preview_numbers();
    return table;
}

const unsigned char* unsigned_at(const std::string& bytes, std::size_t offset) {
    return reinterpret_cast<const unsigned char*>(bytes.data()) + offset;
}

}  // namespace

Table read_npy(std::string bytes) {
    const char* const damaged = "its .npy header is damaged";
    if (bytes.size() < 12) throw InputError(damaged);
    const bool first_version = bytes[6] == 1;
    const std::size_t begin = first_version ? 10 : 12;
    const std::size_t length = first_version ? boost::endian::load_little_u16(unsigned_at(bytes, 8))
                                             : boost::endian::load_little_u32(unsigned_at(bytes, 8));
    if (length > bytes.size() - begin) throw InputError(damaged);
    const std::string_view text = std::string_view(bytes).substr(begin, length);
    if (text.find("'|O") != std::string_view::npos)
        throw InputError(
            "it holds pickled objects, which are not read because they could run code: save an array of numbers, or "
            "CSV");
    if (text.find('[') != std::string_view::npos) throw InputError("its array has named fields: save the table as CSV");
    auto header = read_array_header(text);
    if (!header || header->type.empty()) throw InputError(damaged);
    const std::endian order = header->type[0] == '>' ? std::endian::big : std::endian::little;
    if (!element_types.contains(header->type.substr(1)))
        throw InputError("its array of type " + in_quotes(header->type) +
                         " does not hold real numbers: save the table as CSV");
    header->type.erase(0, 1);
    return array_table(std::move(bytes), begin + length, *header, order);
}

Table read_idx(std::string bytes) {
    static const std::map<char, std::string> types = {{8, "u1"},  {9, "i1"},  {11, "i2"},
                                                      {12, "i4"}, {13, "f4"}, {14, "f8"}};
    const std::size_t start = 4 + 4 * std::size_t{*unsigned_at(bytes, 3)};
    if (!types.contains(bytes[2]) || start > bytes.size()) refuse_unknown_format();
    ArrayHeader header{types.at(bytes[2])};
    for (std::size_t at = 4; at < start; at += 4)
        header.shape.push_back(boost::endian::load_big_u32(unsigned_at(bytes, at)));
    return array_table(std::move(bytes), start, header, std::endian::big);
}

}  // namespace descent
