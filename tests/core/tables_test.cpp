// Tables in the forms that people save them in, each against the clean one.
#include <fmt/format.h>
#include <boost/algorithm/string/replace.hpp>

#include <numeric>
#include <sstream>

#include "core/base/text/spelling.hpp"
#include "core/tables/cells.hpp"
#include "core/tasks/data/encoding.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

using boost::algorithm::replace_all_copy;

const std::string clean_rows = "1.5,-2,10\n2.25,4,30\n0.5,7.5,20\n-3,1,50\n4.75,0,45.5\n6,2.5,60\n";
const std::string clean_table = "a,b,y\n" + clean_rows;

Dataset dataset_of(const std::string& bytes, DataOptions options = {}) {
    const auto table = std::make_shared<const Table>(read_table(bytes, options.text));
    options.scaling = DataOptions::Scaling::off;
    return {table, table, options};
}

/// The inputs with their gaps filled, and the targets as the last column.
Matrix numbers_of(const Dataset& dataset) {
    Sample all{.truth = to_outputs(dataset.targets().values, static_cast<int>(dataset.targets().classes.size())),
               .rows = std::vector<Index>(dataset.targets().rows.size())};
    all.noise = Vector::Zero(all.truth.size());
    std::iota(all.rows.begin(), all.rows.end(), 0);
    const Encoding encoding(dataset, all, 0, {});
    all.x = encoding.inputs_of(all.rows);
    all.truth = encoding.centred(all.truth);
    return side_by_side({all.x, Vector::Map(dataset.targets().values.data(), all.x.rows())});
}

std::string report_on(const std::string& bytes, const DataOptions& options = {}) {
    return joined(dataset_of(bytes, options).report("f"), " ");
}

/// The clean rows with a field before each.
std::string led_by(const std::string& pattern) {
    std::string text;
    std::istringstream lines(clean_rows);
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number)
        text += fmt::format(fmt::runtime(pattern), number) + line + "\n";
    return text;
}

std::string as_utf16(const std::string& ascii) {
    std::string bytes = "\xFF\xFE";
    for (const char letter : ascii) bytes += {letter, '\0'};
    return bytes;
}

TEST(Tables, EveryUsualFormGivesTheCleanNumbers) {
    const Matrix expected{{1.5, -2, 10}, {2.25, 4, 30}, {0.5, 7.5, 20}, {-3, 1, 50}, {4.75, 0, 45.5}, {6, 2.5, 60}};
    const auto with = [](const char* from, const char* to) { return replace_all_copy(clean_table, from, to); };
    const std::string quoted = "\"" + replace_all_copy(with(",", "\",\""), "\n", "\"\n\"");
    // Each with what must be said about it.
    const std::vector<std::pair<std::string, std::string>> forms = {
        {clean_table, ""},
        {with(",", "\t"), ""},
        {with(",", ";"), ""},
        {with(",", " | "), ""},
        {with(",", "   "), ""},
        {with(",", ", "), ""},
        {with("\n", "\r\n"), ""},
        {with("\n", "\r"), ""},
        {with("\n", "\n\n,,\n"), ""},
        {with("-", "−"), ""},
        {"\xEF\xBB\xBF" + clean_table, ""},
        {as_utf16(with(",", "\t")), ""},
        {with("a,",
              "gr\xF6\xDF"
              "e,"),
         ""},
        {quoted.substr(0, quoted.size() - 1), ""},
        {replace_all_copy(with(",", ";"), ".", ","), ""},
        {replace_all_copy(with(",", "\t"), ".", ","), ""},
        {"\"a, \"\"first\"\"\nline\",b,y\n" + clean_rows, ""},
        {"# made today\n# a,b,y\n" + clean_rows, ""},
        {"0,1,2\n" + clean_rows, "as the header"},
        {"2000,2005,2010\n" + clean_rows, "as the header"},
        {with("\n", ";\n"), ""},
        {with("1.5,-2", "１．５,－２"), ""},
        {replace_all_copy(with(",", " "), " 30", " 30 # checked"), ""},
        {"a,b,y\n[" + replace_all_copy(clean_rows, "\n", "]\n[").substr(0, clean_rows.size() + 11), ""},
        {"Run 3,2024-01-01,Bob\n" + clean_table, "'Run 3'"},
        {"Survey,2024,\n" + clean_table, "'Survey'"},
        {"My test data\n\n" + with(",", " "), "'My'"},
        {"% a,b,c\n@relation r\n@attribute a real\n@attribute b real\n@attribute y real\n@data\n" + clean_rows, ""},
        {clean_table + "Total,13,215.5\nStd dev,1,2\n", "'Total'"},
        {clean_table + "\n12,13,215.5\n", "the sum of the others"},
        {with("\n", ",\n"), "empty"},
        {clean_rows, "no header"},
        {"Prices in 2020\n\n" + clean_table, "'Prices in 2020'"},
        {"Prices,,\n" + clean_table, "'Prices'"},
        {"sep=;\n" + with(",", ";"), "'sep="},
        {"a,b,y\nm,kg,s\n" + clean_rows, "'m'"},
        {clean_table + "Total,13,215.5\n", "'Total'"},
        {clean_table + "\nSource: ourselves\n", "'Source: ourselves'"},
        {clean_table + "9,9,NA\n", "dropped 1 row"},
        {"\"\",a,b,y\n" + led_by("\"{}\","), "row numbers"},
        {",a,b,y\n-,-,-,-\n" + led_by("{},"), "row numbers"},
        {"a,b,y\n" + led_by("\"car {}\","), "names"},
        {"id,a,b,y\n" + led_by("1{0}{0},"), "'id' (row numbers)"},
        {"day,a,b,y\n" + led_by("2020-01-0{} 12:00,"), "'day' (dates)"},
        {"day,a,b,y\n" + led_by("{}.3.2020,"), "'day' (dates)"},
    };
    for (const auto& [bytes, said] : forms) {
        SCOPED_TRACE(bytes);
        EXPECT_EQ(gap(numbers_of(dataset_of(bytes)), expected), 0);
        if (bytes.find('y') != std::string::npos && said != "no header") {
            EXPECT_EQ(dataset_of(bytes).targets().name[0], 'y');
        }
        EXPECT_TRUE(said.empty() ? report_on(bytes).empty() : mentions(report_on(bytes), said)) << report_on(bytes);
    }
}

TEST(Tables, AConstantColumnIsKeptOnlyWithoutScaling) {
    const std::string bytes = "same,a,b,y\n" + led_by("7,");
    EXPECT_EQ(numbers_of(dataset_of(bytes)).col(0), Vector::Constant(6, 7));
    const auto table = std::make_shared<const Table>(read_table(bytes, {}));
    EXPECT_TRUE(mentions(joined(Dataset(table, table, {}).report("f"), " "), "'same' (constant)"));
}

TEST(Tables, SeededNumbersSurviveAnySpelling) {
    for (int trial = 0; trial < 200; ++trial) {
        const auto [size, style] = RandomStream(3, trial, Purpose::inputs).bits(0);
        const Matrix values =
            gaussian_matrix(static_cast<Index>(5 + size % 40), static_cast<Index>(2 + size / 40 % 6), trial) *
            std::pow(10.0, static_cast<int>(size / 240 % 12) - 6);
        const std::string separator = std::array{",", ";", "\t", " ", "|"}[style % 5];
        const std::string quote = style / 5 % 2 == 0 ? "" : "\"";
        const bool commas = style / 10 % 2 == 0 && (separator != "," || !quote.empty());
        std::string text;
        for (Index row = style / 20 % 2 == 0 ? -1 : 0; row < values.rows(); ++row) {
            std::vector<std::string> fields;
            for (Index k = 0; k < values.cols(); ++k) {
                const std::string field = row < 0 ? fmt::format("c{}", k) : fmt::format("{}", values(row, k));
                fields.push_back(fmt::format("{0}{1}{0}", quote, commas ? replace_all_copy(field, ".", ",") : field));
            }
            text += joined(fields, separator) + std::array{"\n", "\r\n", "\r"}[style / 40 % 3];
        }
        EXPECT_EQ(gap(numbers_of(dataset_of(text)), values), 0) << text;
    }
}

TEST(Tables, NumbersAreReadAsSpreadsheetsShowThem) {
    for (const auto& [text, value] : {std::pair("$1,234.50", 1234.5),
                                      {"(12.5)", -12.5},
                                      {"12.5%", 0.125},
                                      {"+3", 3},
                                      {"1'234'567", 1234567},
                                      {"12,34,567.5", 1234567.5},
                                      {"1.5D+02", 150},
                                      {"3504.", 3504},
                                      {".5", 0.5},
                                      {"1 234.5", 1234.5}})
        EXPECT_EQ(cell_number(text).with_point, value) << text;
    EXPECT_EQ(cell_number("1.234,5 €").with_comma, 1234.5);
    for (const char* text : {"1.2.3", "0x10", "inf", "1e999", "3 4", "12:30", "1-2", "5kg"})
        EXPECT_FALSE(cell_number(text).any()) << text;
}

TEST(Tables, AMissingInputTakesItsColumnsMeanAndIsReported) {
    for (const char* mark : {"", "NA", "NaN", "?", "n/a", "null", "***", "-", "#N/A", "\\N", "None", "inf"}) {
        const std::string text = replace_all_copy(clean_table, "2.25", mark);
        EXPECT_NEAR(numbers_of(dataset_of(text))(1, 0), 9.75 / 5, 1e-15) << mark;
        EXPECT_TRUE(mentions(report_on(text), "filled 1 missing value of 'a'")) << mark;
    }
}

TEST(Tables, TextWithFewValuesBecomesIndicators) {
    const std::string text = "kind,y\nred,1\nblue,2\nRed.,3\n,4\nｒed,6\ngreen,5\n";
    const Matrix expected{{0, 0, 1, 1}, {1, 0, 0, 2}, {0, 0, 1, 3}, {0.2, 0.2, 0.6, 4}, {0, 0, 1, 6}, {0, 1, 0, 5}};
    EXPECT_LT(gap(numbers_of(dataset_of(text)), expected), 1e-16);
    EXPECT_TRUE(mentions(report_on(text), "took 'kind' as categories"));
}

TEST(Tables, RowsAndValuesThatLookLikeSomethingElseAreKept) {
    const std::string rows = "2.5,u,q\n1,v,p\n4,u,p\n7,v,q\n3,u,q\n";
    for (const std::string& text :
         {"x,g,y\nNA,u,p\nNA,v,q\n" + rows, "NA,u,p\n,v,q\n" + rows, "x,g,y\nlost,u,p\n9,v,q\n" + rows})
        EXPECT_EQ(dataset_of(text).shape().rows, 7) << text;
    EXPECT_EQ(dataset_of("a,b,y\nn.d.,n.d.,3\n" + clean_rows).shape().rows, 7);
    EXPECT_EQ(dataset_of("a,b,y\ny,n,y\nn,y,n\ny,y,y\nn,n,y\ny,n,n\n").shape().rows, 5);
    EXPECT_EQ(dataset_of("g,y\nAverage,1\nGood,2\nPoor,4\nGood,3\nPoor,8\nAverage,5\n").shape().rows, 6);
    const Dataset signs =
        dataset_of("tick,NO,kind,y\nx,5,Mark 1,+\n,3,Mark 2,-\nx,9,Mark 1,-\n,4,Mark 2,+\nx,7,Mark 1,-\n");
    EXPECT_EQ(signs.shape().d, 5);
    EXPECT_EQ(signs.targets().classes, (std::vector<std::string>{"+", "-"}));
    for (const char* labels : {"Ankle boot\nBag\nBag\nAnkle boot\nBag\n", "Iris a\nIris b\nIris a\nIris b\nIris a\n",
                               ",0\n0,4\n1,7\n2,4\n3,7\n4,7\n", "good\naverage\ngood\ngood\naverage\n"})
        EXPECT_EQ(read_table(labels).rows, 5) << labels;
    EXPECT_EQ(read_table("NA\n1\n\n2\n1\n2\n1\n2\n\n").rows, 8);
}

TEST(Tables, WhatCanBeReadTwoWaysNamesItsColumnAndCanBeOverruled) {
    const std::string text =
        "t,litres\n\"27,3\",25.461\n\"26,1\",28.972\n\"24,8\",30.814\n\"23,9\",29.799\n\"22,5\",28.900\n";
    EXPECT_TRUE(mentions(report_on(text), "'litres' can be read two ways"));
    EXPECT_EQ(dataset_of(text).targets().values[0], 25.461);
    const DataOptions commas{.text = {.decimal = TextOptions::Decimal::comma}};
    EXPECT_EQ(dataset_of(text, commas).targets().values[0], 25461);
    EXPECT_EQ(report_on(text, commas), "");
    EXPECT_TRUE(mentions(report_on(replace_all_copy(clean_table, "2.25", "-999")), "'a' has -999"));
    EXPECT_TRUE(
        mentions(report_on("a;price\n1;900\n5;2.271\n2;1.300\n7;850\n3;4.100\n"), "'price' can be read two ways"));
    EXPECT_TRUE(mentions(report_on("0,1,2\n" + clean_rows, {.target = "2"}), "its name, although it is column 3"));

    EXPECT_EQ(dataset_of("0,1,2\n" + clean_rows, {.text = {TextOptions::Header::no}}).shape().rows, 7);
    EXPECT_EQ(dataset_of(clean_rows, {.text = {TextOptions::Header::yes}}).shape().rows, 5);
    EXPECT_EQ(dataset_of("id,a,b,y\n" + led_by("{},"), {.numbers = {"id"}}).shape().d, 3);
    EXPECT_EQ(dataset_of(clean_table, {.target = "A", .ignore = {"2"}, .categories = {"y"}}).shape().d, 6);
}

TEST(Tables, BadOnesAreRefusedWithTheCause) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"", "no rows"},
        {"a,b,y\n", "no rows"},
        {"a,y\n1,2\n3,4\n", "need at least 5"},
        {clean_table + "1,2\n" + clean_rows, "line 8 has 2 fields"},
        {"a,b,y\n1,2,3\n4,5,6,7\n", "line 3 has 4 fields"},
        {"a,b,y\n1,2,3\n4,9,6,7\n", "line 3 has 4 fields"},
        {"a,b\n1,5,2,5\n2,5,3,1\n0,5,7,2\n4,4,1,2\n8,1,6,3\n", "decimal commas"},
        {"a,y\n3,2,98\n10,2,58\n7,1,5\n4,3,25\n8,0,75\n", "decimal commas"},
        {"1 1:0.5 3:2\n-1 2:1 3:4\n1 2\n", "line 3 is not in LIBSVM"},
        {"\"a,b,y\"\n\"1,2,3\"\n\"4,5,6\"\n", "one quoted field"},
        {"a,y\n1,2\n3,2\n5,2\n7,2\n8,2\n", "never changes"},
        {"y\n1\n3\n5\n7\n8\n", "no column is left"},
        {"PK\x03\x04 sheet", "as CSV"},
        {"PAR1\x15\x04 columns", "Parquet"},
        {"\x80\x04 objects", "pickle"},
        {"[{\"a\": 1}]", "JSON"},
        {"\x1F\x8B\x08", "damaged"},
        {std::string("\0\0\x08\x02\x7F\xFF\xFF\xFF\0\0\0\x09", 12), "promises"},
        {replace_all_copy(std::string(most_columns, ','), ",", "1,") + "1\n", "limit of 100000"},
    };
    for (const auto& one : cases) EXPECT_TRUE(mentions(refusal([&] { dataset_of(one.first); }), one.second));
    EXPECT_TRUE(mentions(refusal([] { dataset_of("size,b,y\n" + clean_rows, {.target = "sise"}); }), "'size'"));
    EXPECT_TRUE(mentions(refusal([] { dataset_of("a,a,y\n" + clean_rows, {.target = "a"}); }), "2 columns are called"));
    EXPECT_TRUE(mentions(refusal([] { dataset_of(clean_table, {.ignore = {"y"}}); }), "is the target"));
    EXPECT_TRUE(mentions(refusal([] { dataset_of(made_table(3000, 1, 0), {.task = DataOptions::Kind::classes}); }),
                         "the limit is 1000"));
}

}  // namespace
}  // namespace descent
