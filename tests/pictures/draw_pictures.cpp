// Draws the gallery's pictures and the manual's, for ./dev pictures. It prints the files that it wrote.
#include <fmt/format.h>

#include <QApplication>
#include <QDialog>
#include <QSettings>
#include <QTabBar>
#include <QTemporaryDir>
#include <QTest>
#include <random>

#include "core/base/system/files.hpp"
#include "core/io/study_json.hpp"
#include "core/plot/panels/study_figure.hpp"
#include "core/run/process_setup.hpp"
#include "core/views/inspector/chosen_views.hpp"
#include "ui/document/catalogue.hpp"
#include "ui/document/own_data.hpp"
#include "ui/export/figure_files.hpp"
#include "ui/export/figure_renderer.hpp"
#include "ui/text.hpp"
#include "ui/window/main_window.hpp"

namespace descent {
namespace {

class PictureMaker {
public:
    /// Draws only the pictures with these names, or all if the set is empty.
    explicit PictureMaker(std::set<std::string> names) : names_(std::move(names)) {}

    void drawGalleryEntry(const GalleryEntry& entry) {
        if (!wanted(entry.name)) return;
        const Study study = entry.lesson ? builtInLesson(entry.name).steps.at(1).study : builtInPreset(entry.name);
        const Results results = computed(entry.name, study);
        Figure figure = figureOf(study, results);
        if (!entry.lesson) {
            Page page;
            page.height_mm = std::max(page.height_mm, 10 + 60.0 * figure.rows());
            keep(figureImage(figure, page, 800 * mmPerInch / page.width_mm), "docs/images/" + entry.name);
        }
        Panel first = figure.panels.front();
        first.title.clear();
        first.letter.clear();
        first.annotations.clear();
        first.shares_x = false;
        keep(figureImage({.panels = {first}, .legend_place = "none"}, {.width_mm = 80, .height_mm = 45, .font_pt = 8.5},
                         6 * mmPerInch),
             "resources/pictures/" + entry.name);
    }

    void drawAnimation() {
        if (!wanted("opening")) return;
        Study study = builtInPreset(firstPreset);
        study.view.page = {.width_mm = 220, .height_mm = 90, .dpi = 110, .font_pt = 10};
        const Results results = computed(firstPreset, study);
        writeFigure({figureOf(study, results), study, results}, "docs/opening.gif");
    }

    /// Opens a window on the study, calls `prepare`, and saves a picture of the widget that it returns.
    void screenshot(const std::string& name, const Study& study, const std::function<QWidget*(MainWindow&)>& prepare) {
        if (!wanted(name)) return;
        QSettings().clear();
        MainWindow window(runner_, {study});
        window.show();
        settle(window);
        QWidget* shown = prepare(window);
        settle(window);
        keep(shown->grab().toImage(), "docs/images/" + name);
    }

    static void settle(const MainWindow& window) {
        QTest::qWait(400);
        while (!window.settled()) QTest::qWait(100);
        QTest::qWait(200);
    }

    void requireAllDrawn() const {
        for (const std::string& name : names_) {
            if (!drawn_.contains(name)) throw std::runtime_error("there is no picture named " + name);
        }
    }

private:
    bool wanted(const std::string& name) {
        drawn_.insert(name);
        return names_.empty() || names_.contains(name);
    }

    /// Computes the study. Some presets take minutes, so results are cached in build/pictures.
    Results computed(const std::string& name, const Study& study) {
        const std::string file = "build/pictures/" + name + ".json";
        Results results = runner_.run(
            study, {.saved = {std::filesystem::exists(file) ? load_study(file).results : nullptr}, .watched = false});
        write_file(file, study_text(study, results));
        return results;
    }

    static Figure figureOf(const Study& study, const Results& results) {
        return study_figure(study, results, study_theory(study, results.plan), fit_panels(study, results));
    }

    static void keep(const QImage& picture, const std::string& name) {
        if (!picture.save(qt(name + ".png"))) throw std::runtime_error("cannot write " + name + ".png");
        fmt::print("{}.png\n", name);
        std::fflush(stdout);
    }

    std::set<std::string> names_;
    std::set<std::string> drawn_;
    Runner runner_{set_up_process()};
};

Study changed(const std::string& preset, const char* patch) {
    Json json = study_to_json(builtInPreset(preset));
    json.merge_patch(read_json(patch));
    return study_from_json(json);
}

QWidget* after(MainWindow& window, std::initializer_list<const char*> actions) {
    for (const char* name : actions) window.findChild<QAction*>(name)->trigger();
    auto* dialog = window.findChild<QDialog*>();
    return dialog != nullptr ? static_cast<QWidget*>(dialog) : &window;
}

Study madeUpHomes(const std::string& path) {
    std::string table = "Made-up homes\nid;sold;kind;area;built;price\n";
    std::minstd_rand random(1);  // The picture must not change.
    for (int row = 1; row <= 300; ++row) {
        const auto area = 30 + random() % 120;
        const std::string built = row % 37 == 4 ? "NA" : std::to_string(1950 + random() % 70);
        table += fmt::format("{};2024-{:02}-{:02};{};{},{};{};{},5\n", row, 1 + row % 12, 1 + row % 28,
                             std::array{"flat", "house", "loft"}[row * row % 7 % 3], area, row % 10, built,
                             3 * area + random() % 90);
    }
    write_file(path, table);
    return studyOfData({path});
}

void screenshotTutorial(PictureMaker& maker) {
    const auto whole = [](MainWindow& window) { return &window; };
    maker.screenshot("window", builtInPreset(firstPreset), whole);
    Study study = changed(firstPreset, R"({"settings": {"p": 15}})");
    maker.screenshot("tutorial-peak", study, whole);
    study.vary(0, "ridge", {0.0, 1e-4});
    maker.screenshot("tutorial-ridge", study, [](MainWindow& window) {
        window.document().select(1, std::nullopt);
        return &window;
    });
    maker.screenshot("export", study, [](MainWindow& window) {
        window.document().select(1, std::nullopt);
        PictureMaker::settle(window);
        window.document().edit("title", [](Study& edited) { edited.title = "A ridge removes the peak"; });
        after(window, {"showFit"});
        PictureMaker::settle(window);
        return after(window, {"exportFigure"});
    });
}

void screenshotWindows(PictureMaker& maker, const std::string& folder) {
    const Study first = builtInPreset(firstPreset);
    maker.screenshot("gallery", first, [](MainWindow& window) { return after(window, {"openGallery"}); });
    maker.screenshot("lesson", first, [](MainWindow& window) {
        after(window, {"dark", "lesson.hidden-direction", "next", "next", "next", "next", "next"});
        return &window;
    });
    maker.screenshot("lesson-editor", first,
                     [](MainWindow& window) { return after(window, {"lesson.textbook", "next", "editLesson"}); });
    maker.screenshot("map", builtInLesson("classes").steps.at(1).study,
                     [](MainWindow& window) { return after(window, {}); });
    maker.screenshot("network", builtInLesson("deep-training").steps.front().study, [](MainWindow& window) {
        window.inspector().openTab("diagram");
        return after(window, {"enlarge.inspector"});
    });
    const Study composed = changed("polynomial", R"json({"title": "Three fits of $2u + \\cos 25u$", "description": "",
        "curves": [{"model": "polynomial", "fits": [{"p": 2}, {"p": 17}, {"p": 59}]}],
        "view": {"plots": [{"show": ["test_mse", "train_mse"], "y": {"from": 0.001}}], "overlays": ["null_risk", "regimes"],
                 "marks": [{"kind": "arrow", "text": "The variance explodes", "at": [3.5, 40], "to": [13, 10]}]}})json");
    maker.screenshot("composing", composed, [](MainWindow& window) {
        window.findChild<QTabBar*>("sidebar.tabs")->setCurrentIndex(2);
        return after(window, {"inspector"});
    });
    maker.screenshot("data-preview", madeUpHomes(folder + "/homes.csv"),
                     [](MainWindow& window) { return after(window, {"dataColumns"}); });
}

}  // namespace
}  // namespace descent

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): it is no part of the product.
    using namespace descent;
    const QTemporaryDir home;
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(name, home.path().toUtf8());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    PictureMaker maker({argv + 1, argv + argc});
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("descent-lab");
    for (const GalleryEntry& entry : galleryEntries()) maker.drawGalleryEntry(entry);
    maker.drawAnimation();
    screenshotTutorial(maker);
    screenshotWindows(maker, home.path().toStdString());
    maker.requireAllDrawn();
    return 0;
}
