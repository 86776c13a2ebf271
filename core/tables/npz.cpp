// Reads NumPy's .npz, a zip archive of named arrays, as one table with the arrays side by side.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <regex>

#include "core/base/errors.hpp"
#include "core/base/text/spelling.hpp"
#include "core/tables/readers.hpp"
#include "core/tables/table.hpp"
#include "core/tables/zip_archive.hpp"

namespace descent {
namespace {

struct NamedTable {
    std::string name;
    Table table;

    [[nodiscard]] bool is_target() const {
        static const std::regex names("(y|targets?|labels?|class(es)?)([_-].*)?", std::regex::icase);
        return std::regex_match(name, names);
    }
};

/// An array's name, split into the part of the data that it belongs to and the rest: x_train is "train" and "x".
struct ArrayName {
    /// `own_part` is a further word that names a part.
    ArrayName(const std::string& given, const std::string& own_part)
        : file(given), whole(given.substr(0, std::min<std::size_t>(given.rfind(".npy"), 100))), stem(whole) {
        static const std::map<std::string, std::string> usual = {
            {"train", "train"}, {"training", "train"}, {"tr", "train"},         {"test", "test"},
            {"te", "test"},     {"val", "validation"}, {"valid", "validation"}, {"validation", "validation"}};
        // Words stand between underscores, or right beside an x or y, as in Xtr and testY.
        static const std::regex word("^[xy](?=(tr|te|val))|(train|test)(?=[xy]$)|[^_-]+", std::regex::icase);
        std::vector<std::string> rest;
        for (std::sregex_iterator found(whole.begin(), whole.end(), word), end; found != end; ++found) {
            const std::string text = lower_case(found->str());
            if (text == own_part || usual.contains(text)) {
                part = text == own_part ? text : usual.at(text);
            } else {
                rest.push_back(found->str());
            }
        }
        if (!part.empty() && !rest.empty()) stem = joined(rest, "_");
    }

    std::string file;
    std::string whole;
    std::string stem;
    std::string part;  ///< Empty if the name does not say.
};

/// Reads the arrays of one part of the data. Unless `sheet` names it, that is the part for which the file is read, or
/// else the arrays that belong to no part. A single array such as train_index does not make a part.
std::vector<NamedTable> arrays_in(ZipArchive& archive, const TextOptions& options, std::vector<std::string>& left_out) {
    std::vector<ArrayName> names;
    for (const std::string& file : archive.names()) names.emplace_back(file, lower_case(options.sheet));
    std::string part = !options.sheet.empty()             ? lower_case(options.sheet)
                       : options.training_columns.empty() ? "train"
                                                          : "test";
    if (options.sheet.empty() && std::ranges::count(names, part, &ArrayName::part) < 2 &&
        std::ranges::count(names, "", &ArrayName::part) > 0)
        part.clear();

    std::vector<NamedTable> arrays;
    for (const ArrayName& name : names) {
        // Such as scikit-learn's feature_names and target_names.
        if (name.part != part || name.whole.ends_with("names")) {
            left_out.push_back(name.whole);
            continue;
        }
        try {
            std::string bytes = archive.unpack(name.file);
            if (!bytes.starts_with(npy_signature)) throw InputError("it is not an .npy file");
            arrays.push_back({name.stem, read_npy(std::move(bytes))});
        } catch (const ArrayWithoutRows&) {
            left_out.push_back(name.whole);
        } catch (const InputError& error) {
            throw InputError(fmt::format("in {}, {}", in_quotes(name.whole), error.what()));
        }
    }
    return arrays;
}

Table joined_arrays(const std::vector<NamedTable>& arrays) {
    std::vector<Column> columns;
    for (const auto& [name, table] : arrays) {
        for (std::size_t k = 1; k <= table.columns.size(); ++k)
            columns.push_back({table.columns.size() == 1 ? name : name + std::to_string(k)});
    }
    Table out = table_of_zeros(arrays.front().table.rows, std::move(columns));
    std::vector<double> values(out.columns.size());
    for (std::size_t row = 0; row < out.rows; ++row) {
        std::span<double> rest = values;
        for (const NamedTable& array : arrays) {
            array.table.read(row, 0, rest.first(array.table.columns.size()));
            rest = rest.subspan(array.table.columns.size());
        }
        out.write(row, 0, values);
    }
    if (arrays.size() == 2 && arrays.back().table.columns.size() == 1) out.image = arrays.front().table.image;
    out.preview_numbers();
    return out;
}

}  // namespace

Table read_npz(ZipArchive& archive, const TextOptions& options) {
    std::vector<std::string> left_out;
    std::vector<NamedTable> arrays = arrays_in(archive, options, left_out);
    if (arrays.empty()) {
        throw InputError(fmt::format(
            "it has no array of rows{}, only {}",
            options.sheet.empty() ? " to read" : " with the word " + in_quotes(options.sheet) + " in its name",
            quoted_list(left_out)));
    }
    // The target is the last column, so it comes after the inputs in whatever order they were saved.
    std::ranges::stable_sort(arrays, {}, [](const NamedTable& array) {
        return std::pair(array.is_target(), array.table.columns.size() == 1);
    });
    const NamedTable& first = arrays.front();
    for (const NamedTable& array : std::span(arrays).subspan(1)) {
        if (array.table.rows != first.table.rows) {
            throw InputError(fmt::format("{} has {} rows, but {} has {}: save only the inputs and the target",
                                         in_quotes(first.name), first.table.rows, in_quotes(array.name),
                                         array.table.rows));
        }
        // Its other columns would become inputs, and give the target away.
        if (array.is_target() && array.table.columns.size() > 1) {
            throw InputError(fmt::format(
                "its target {} has {} columns: save it as one column, with a value or a class number for each row",
                in_quotes(array.name), array.table.columns.size()));
        }
    }
    Table table = arrays.size() == 1 ? std::move(arrays.front().table) : joined_arrays(arrays);
    std::vector<std::string> used;
    for (const NamedTable& array : arrays) used.push_back(array.name);
    if (used.size() > 2) table.remarks.push_back("put its arrays " + quoted_list(used) + " side by side");
    if (!left_out.empty())
        table.remarks.push_back("read " + quoted_list(used) + " here, and left out " + quoted_list(left_out));
    return table;
}

}  // namespace descent
