// Reads NumPy's .npz, a zip archive of named arrays, as one table with the arrays side by side.
#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <set>

#include "core/base/errors.hpp"
#include "core/base/text/spelling.hpp"
#include "core/tables/table.hpp"
#include "core/tables/zip_archive.hpp"

namespace descent {
namespace {

struct NamedTable {
    std::string name;
    Table table;

    [[nodiscard]] bool is_target() const {
        static const std::set<std::string> names = {"y", "target", "targets", "label", "labels", "class", "classes"};
        return names.contains(lower_case(name));
    }
};

/// Reads the arrays whose names contain `part`, and removes that from their names: x_train becomes x.
std::vector<NamedTable> arrays_in(ZipArchive& archive, const std::string& part, std::vector<std::string>& left_out) {
    std::vector<NamedTable> arrays;
    for (const std::string& file : archive.names()) {
        std::string name = file.substr(0, file.rfind(".npy"));
        // Such as scikit-learn's feature_names and target_names.
        if (lower_case(name).find(lower_case(part)) == std::string::npos || name.ends_with("names")) {
            left_out.push_back(name);
            continue;
        }
        try {
            std::string bytes = archive.unpack(file);
            if (!bytes.starts_with(npy_signature)) throw InputError("it is no .npy file");
            arrays.push_back({name, read_npy(std::move(bytes))});
        } catch (const ArrayWithoutRows&) {
            left_out.push_back(name);
            continue;
        } catch (const InputError& error) {
            throw InputError(fmt::format("in {}, {}", in_quotes(name), error.what()));
        }
        boost::algorithm::ierase_first(name, part);
        boost::algorithm::trim_if(name, [](char letter) { return letter == '_' || letter == '-'; });
        if (!name.empty()) arrays.back().name = name;
    }
    return arrays;
}

/// The word that chooses the arrays. A file with both a training and a test set gives the one that it is read for.
std::string chosen_part(const ZipArchive& archive, const TextOptions& options) {
    if (!options.sheet.empty()) return options.sheet;
    const std::string usual = options.training_columns.empty() ? "train" : "test";
    const auto has_it = [&](const std::string& name) { return lower_case(name).find(usual) != std::string::npos; };
    return std::ranges::any_of(archive.names(), has_it) ? usual : "";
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
    const std::string part = chosen_part(archive, options);
    std::vector<std::string> left_out;
    std::vector<NamedTable> arrays = arrays_in(archive, part, left_out);
    if (arrays.empty()) {
        throw InputError(fmt::format("it has no array of rows{}, only {}",
                                     part.empty() ? "" : " with " + in_quotes(part) + " in its name",
                                     quoted_list(left_out)));
    }
    // The target is the last column, so it comes after the inputs in whatever order they were saved.
    std::ranges::stable_sort(arrays, {}, [](const NamedTable& array) {
        return std::pair(array.is_target(), array.table.columns.size() == 1);
    });
    const NamedTable& first = arrays.front();
    for (const NamedTable& array : std::span(arrays).subspan(1)) {
        if (array.table.rows != first.table.rows) {
            throw InputError(fmt::format(
                "{} has {} rows, and {} has {}: save only the inputs and the target, or set sheet to a word that only "
                "their names have",
                in_quotes(first.name), first.table.rows, in_quotes(array.name), array.table.rows));
        }
        // Its other columns would become inputs, and give the target away.
        if (array.is_target() && array.table.columns.size() > 1) {
            throw InputError(fmt::format("its target {} has {} columns: save one number or class number for each row",
                                         in_quotes(array.name), array.table.columns.size()));
        }
    }
    Table table = arrays.size() == 1 ? std::move(arrays.front().table) : joined_arrays(arrays);
    if (!left_out.empty()) table.remarks.push_back("left out its arrays " + quoted_list(left_out));
    return table;
}

}  // namespace descent
