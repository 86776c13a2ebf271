#include "core/views/inspector/class_panels.hpp"

#include <algorithm>
#include <map>

#include "core/base/text/unicode.hpp"
#include "core/plot/figure/axes.hpp"
#include "core/tasks/data/data_task.hpp"
#include "core/tasks/data/dataset.hpp"
#include "core/views/inspector/fit_panel.hpp"

namespace descent {
namespace {

constexpr std::size_t most_confused_classes = 60;
constexpr std::size_t most_mistakes = 8;
constexpr std::size_t most_pixels_a_side = 32;

/// The image in that row as grey tiles, centred on x = `place`. Of a large image only some pixels are used.
std::vector<HeatMap::Tile> picture_tiles(const Dataset& dataset, Index row, double place) {
    const Table& table = dataset.table();
    const auto [height, width, channels, channels_first] = table.image;
    std::vector<double> values(table.columns.size());
    dataset.read(row, values);
    const std::size_t stride = (std::max(height, width) - 1) / most_pixels_a_side + 1;
    const auto corner = [&](std::size_t across, std::size_t down) {
        const auto share = [](std::size_t part, std::size_t whole) {
            return static_cast<double>(std::min(part, whole)) / static_cast<double>(whole);
        };
        return Point{place + 0.9 * (share(across, table.image.width) - 0.5), 0.5 - share(down, table.image.height)};
    };
    std::vector<HeatMap::Tile> tiles;
    for (std::size_t y = 0; y < height; y += stride) {
        for (std::size_t x = 0; x < width; x += stride) {
            double grey = 0;
            for (std::size_t c = 0; c < channels; ++c)
                grey += values[channels_first ? (c * height + y) * width + x : (y * width + x) * channels + c];
            tiles.push_back(
                {corner(x, y + stride), corner(x + stride, y), corner(x, y), grey / static_cast<double>(channels)});
        }
    }
    return tiles;
}

Figure mistakes_figure(const InspectedFit& run) {
    const Task& task = run.task();
    const Dataset& dataset = *dataset_of(task);
    const Sample& test = run.data.test();
    const std::vector<double> wanted = run.data.values_of(test.truth);
    const std::vector<double> found = run.data.values_of(run.fit.test);
    const Vector errors = (run.fit.test - test.truth).reshaped(test.x.rows(), Eigen::AutoSize).rowwise().squaredNorm();
    std::multimap<double, std::size_t, std::greater<>> worst_first;
    for (std::size_t k = 0; k < found.size(); ++k) {
        if (found[k] != wanted[k]) worst_first.emplace(errors[static_cast<Index>(k)], k);
    }
    if (worst_first.empty()) return {.notes = {"This run gets every test image right."}};
    const std::vector<std::string> classes = class_names(task);
    const auto words = [&](double value) {
        return classes.empty() ? short_number(value) : classes[static_cast<std::size_t>(value)];
    };
    HeatMap heat;
    std::vector<std::string> captions;
    for (auto entry = worst_first.begin(); entry != worst_first.end() && captions.size() < most_mistakes; ++entry) {
        const std::size_t k = entry->second;
        const auto tiles = picture_tiles(dataset, test.rows[k], static_cast<double>(captions.size()));
        heat.tiles.insert(heat.tiles.end(), tiles.begin(), tiles.end());
        captions.push_back(words(wanted[k]) + " → " + words(found[k]));
    }
    std::vector<double> greys;
    for (const HeatMap::Tile& tile : heat.tiles) greys.push_back(tile.value);
    span_axis(heat.scale, greys, 0);
    const ImageShape& image = dataset.table().image;
    heat.picture_aspect = 0.9 * static_cast<double>(image.height) / static_cast<double>(image.width * captions.size());
    return {.panels = {{.title = "The worst mistakes on the test images",
                        .x = named_axis("True label → predicted label", captions),
                        .y = named_axis("", {""}),
                        .heat = std::move(heat)}}};
}

std::string why_no_mistakes(const FitSpec& spec) {
    const Dataset* dataset = dataset_of(*spec.problem().task);
    return dataset != nullptr && dataset->table().image.height > 0
               ? ""
               : "The worst mistakes are shown as pictures, so this needs data that holds images.";
}

}  // namespace

std::vector<std::string> class_names(const Task& task) {
    const Dataset* dataset = dataset_of(task);
    if (dataset == nullptr && task.classes() == 2) return {"−1", "+1"};
    std::vector<std::string> names;
    for (int number = 0; number < task.classes(); ++number) names.push_back(std::to_string(number));
    if (dataset == nullptr) return names;
    const std::vector<std::string>& given = files_of(task)->request().class_names;
    names = given.size() == names.size() ? given : dataset->targets().classes;
    for (std::string& name : names) {
        if (name.size() > 20) name = std::string(whole_characters(name, 18)) + "…";
    }
    return names;
}

Panel confusion_panel(const InspectedFit& run) {
    const Task& task = run.task();
    const std::vector<double> wanted = run.data.values_of(run.data.test().truth);
    const std::vector<double> found = run.data.values_of(run.fit.test);
    std::vector<std::string> names = class_names(task);
    if (names.size() > most_confused_classes) {
        names.resize(most_confused_classes);
        names.back() = "all others";
    }
    const Index size = std::ssize(names);
    const auto place = [&](double value) { return std::min(static_cast<Index>(value), size - 1); };
    Matrix counts = Matrix::Zero(size, size);
    for (std::size_t k = 0; k < found.size(); ++k) ++counts(place(wanted[k]), place(found[k]));
    HeatMap heat{
        .scale = {task.endless() ? "Test points" : "Test rows", false, 0, counts.maxCoeff(), true, true, true}};
    for (Index row = 0; row < size; ++row) {
        for (Index column = 0; column < size; ++column) {
            const Point centre{static_cast<double>(column), static_cast<double>(size - 1 - row)};
            const double count = counts(row, column);
            heat.tiles.push_back({{centre.x - 0.5, centre.y - 0.5},
                                  {centre.x + 0.5, centre.y + 0.5},
                                  centre,
                                  count,
                                  count > 0 && size <= 20 ? short_number(count) : ""});
        }
    }
    return {.x = named_axis("Predicted class", names),
            .y = named_axis("True class", {names.rbegin(), names.rend()}),
            .heat = std::move(heat)};
}

InspectorView confusion_view() {
    return {
        .key = "confusion",
        .name = "Confusion",
        .help = "The confusion matrix: how often each class of the test set is predicted as each class.",
        .why_not = [](const FitSpec& spec) -> std::string {
            return spec.problem().task->classes() > 0 ? "" : "The confusion matrix needs a task with classes.";
        },
        .repeats_first = [](const FitSpec& spec) { return !fit_shows_samples(spec.problem()); },
        .show = drawing_finished_fit([](const InspectedFit& run) { return Figure{.panels = {confusion_panel(run)}}; })};
}

InspectorView mistakes_view() {
    return {.key = "mistakes",
            .name = "Mistakes",
            .help = "The test images that the fit gets most wrong.",
            .why_not = why_no_mistakes,
            .shows_samples = true,
            .show = drawing_finished_fit(mistakes_figure)};
}

}  // namespace descent
