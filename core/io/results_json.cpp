#include "core/io/results_json.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/text/spelling.hpp"
#include "core/io/migrations.hpp"
#include "core/quantities/quantities.hpp"

namespace descent {
namespace {

constexpr std::string_view out_of_memory_status = "out-of-memory";

/// A row is [run, status, extras, the metrics in the order of "metrics", message, errors on the shared points].
/// Empty parts at the end are left out. The status is as in the CSV, or "out-of-memory". `extras` has a bit for each
/// kind of extra work that was done, which the list "extras" names from the lowest bit.
std::string row_text(int run, const Row& row) {
    std::uint64_t extras = 0;
    for (std::size_t k = 0; k < works().size(); ++k) extras |= std::uint64_t{row.extras.contains(works()[k])} << k;
    std::vector<std::string> values;
    for (const Quantity& metric : metrics())
        values.push_back(std::isnan(row.metrics[metric]) ? "null" : number_text(row.metrics[metric]));
    while (!values.empty() && values.back() == "null") values.pop_back();
    const std::string_view status =
        row.out_of_memory ? out_of_memory_status : status_names[static_cast<int>(row.status)];
    std::string text = fmt::format("[{},\"{}\",{},[{}]", run, status, extras, joined(values, ","));
    if (!row.message.empty() || !row.shared_errors.empty()) text += "," + json_text(row.message);
    std::vector<std::string> errors;
    for (const float error : row.shared_errors) errors.push_back(fmt::format("{:.9g}", error));
    if (!errors.empty()) text += ",[" + joined(errors, ",") + "]";
    return text + "]";
}

/// Appends the rows of one key. Those of an older version of the numerics get an entry of their own that says so.
void append_fit(std::string& text, std::string_view key, const std::map<int, const Row*>& runs) {
    std::map<int, std::vector<std::string>> by_numerics;
    for (const auto& [run, row] : runs)
        by_numerics[row->computed_by != nullptr ? row->computed_by->numerics : numerics_version].push_back(
            row_text(run, *row));
    for (const auto& [numerics, rows] : by_numerics) {
        text += fmt::format(
            "{}\n      {{\"settings\": {}, {}\"rows\": [{}]}}", text.ends_with('[') ? "" : ",", json_text(key),
            numerics == numerics_version ? "" : fmt::format("\"numerics\": {}, ", numerics), joined(rows, ","));
    }
}

/// The meaning of a row's columns and of the bits of its extras, as far as this version knows their names.
struct RowLegend {
    explicit RowLegend(const Fields& fields) {
        const std::vector<std::string> columns = fields.texts("metrics");
        for (const Quantity& metric : descent::metrics()) {
            const auto column = std::ranges::find(columns, metric.key);
            if (column != columns.end()) metrics.emplace_back(column - columns.begin(), &metric);
        }
        const std::vector<std::string> bits =
            fields.find("extras") != nullptr ? fields.texts("extras") : unnamed_extras();
        for (const Work work : descent::works()) {
            const auto bit = std::ranges::find(bits, work.key) - bits.begin();
            if (bit < std::min<std::ptrdiff_t>(std::ssize(bits), 53)) works.emplace_back(std::uint64_t{1} << bit, work);
        }
    }

    std::vector<std::pair<std::size_t, const Quantity*>> metrics;
    std::vector<std::pair<std::uint64_t, Work>> works;
};

Row row_from_json(const Json& json, const RowLegend& legend) {
    Row row;
    const std::string word = json.at(1).get<std::string>();
    row.out_of_memory = word == out_of_memory_status;
    const auto status = std::ranges::find(status_names, row.out_of_memory ? "failed" : word);
    if (status == status_names.end()) throw InputError("results: a row has an unknown status");
    row.status = static_cast<Status>(status - status_names.begin());
    const auto extras = static_cast<std::uint64_t>(std::clamp(json.at(2).get<double>(), 0.0, 0x1p53));
    for (const auto& [bit, work] : legend.works) {
        if ((extras & bit) != 0) row.extras.insert(work);
    }
    const Json& values = json.at(3);
    for (const auto& [column, metric] : legend.metrics) {
        if (column < values.size() && !values.at(column).is_null())
            row.metrics.set(*metric, values[column].get<double>());
    }
    if (json.size() > 4) row.message = json[4].get<std::string>();
    if (json.size() > 5) {
        for (const double error : json[5].get<std::vector<double>>()) {
            row.shared_errors.push_back(static_cast<float>(std::clamp(error, -3e38, 3e38)));
        }
    }
    if (row.status == Status::ok && std::isnan(row.metrics[metric::test_mse]))
        throw InputError("results: a row lacks its test_mse");
    return row;
}

}  // namespace

void read_results(const Json& json, StudyFile& file) {
    const Fields fields(json, "results");
    file.shard = {fields.whole("shard", 0), fields.whole("shards", 1)};
    if (file.shard.index < 0 || file.shard.index >= file.shard.count || file.shard.count > most_fits)
        fields.fail("the shard is out of range");
    const int numerics = fields.whole("numerics", 0);
    file.outdated = numerics < 1 || numerics > numerics_version;
    if (file.outdated) return;
    const RowLegend legend(fields);
    auto store = std::make_shared<RowStore>();
    try {
        for (const Json& entry : fields.list("fits")) {
            const std::string key = migrated_key(entry.at("settings").get<std::string>(), numerics);
            const int own_numerics = Fields(entry, "results, fits").whole("numerics", numerics);
            for (const Json& row : entry.at("rows")) {
                const double run = row.at(0).get<double>();
                if (run < 0 || run >= most_runs) fields.fail("a run is out of range");
                store->insert(key, static_cast<int>(run),
                              migrated_row(row_from_json(row, legend), std::clamp(own_numerics, 1, numerics)));
            }
        }
    } catch (const Json::exception&) {
        fields.fail("they are damaged; remove \"results\" to compute them again");
    }
    file.results = std::move(store);
}

// "results" has "numerics" (the version of the code that computed them), "shard", "shards", the names of the "metrics"
// and "extras", and "fits". Each fit has its "rows", and as "settings" the key that lists all that differs from the
// defaults.
//
// The results are formatted here, with a line for each point. The library's indenting would give each number a line.
std::string results_text(const Results& results, const Shard& shard, const RowStore* earlier) {
    std::vector<std::string> columns;
    for (const Quantity& metric : metrics()) columns.push_back(metric.key);

    std::vector<std::string> extras;
    for (const Work work : works()) extras.emplace_back(work.key);
    const auto line = [](const char* key, const std::vector<std::string>& names) {
        return fmt::format("    \"{}\": [\"{}\"],\n", key, joined(names, "\", \""));
    };
    std::string text = fmt::format("{{\n    \"numerics\": {},\n    \"shard\": {},\n    \"shards\": {},\n",
                                   numerics_version, shard.index, shard.count);
    text += line("metrics", columns) + line("extras", extras) + "    \"fits\": [";
    std::set<std::string_view> planned;
    for (const Results* part : results.of_each_study()) {
        const Plan& plan = *part->plan;
        for (int unit = 0; unit < std::ssize(plan.units); ++unit) {
            std::map<int, const Row*> rows;
            for (int run = 0; run < plan.runs; ++run) {
                if (const auto& row = part->rows[plan.slot(unit, run)]) rows[run] = &*row;
            }
            append_fit(text, *planned.insert(plan.units[unit].key).first, rows);
        }
    }
    static const RowStore none;
    for (const auto& [key, runs] : (earlier != nullptr ? *earlier : none).entries()) {
        if (planned.contains(key)) continue;
        std::map<int, const Row*> rows;
        for (const auto& [run, row] : runs) rows[run] = &row;
        append_fit(text, key, rows);
    }
    return text + "\n    ]\n  }";
}

// An error on a shared point takes nine digits, a point, a comma, and mostly a zero or a sign.
double least_saved_bytes(const Plan& plan, const Shard& shard) {
    double bytes = 0;
    for (const WorkItem& item : work_of_shard(plan, shard)) {
        for (const int unit : plan.groups[item.group].units) {
            if (plan.units[unit].why_not_applicable.empty())
                bytes += 50 + (plan.extras_of(unit).contains(work::shared_points) ? 12 * shared_point_count : 0);
        }
    }
    return bytes;
}

}  // namespace descent
