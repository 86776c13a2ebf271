#include "core/lessons/lesson.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/errors.hpp"
#include "core/base/text/maths.hpp"
#include "core/base/text/spelling.hpp"
#include "core/formula/formula.hpp"
#include "core/io/data_records.hpp"
#include "core/io/study_json.hpp"
#include "core/lessons/diagram.hpp"
#include "core/plot/panels/sweep_view.hpp"
#include "core/views/inspector/run_view.hpp"

namespace descent {
namespace {

constexpr std::size_t longest_passage = 10000;

std::string read_passage(const Fields& fields, const std::string& key, bool required = false) {
    std::string text = fields.text(key);
    if (required && text.empty()) fields.fail("\"" + key + "\" is missing");
    if (text.size() > longest_passage) fields.fail(fmt::format("{} may have at most {} bytes", key, longest_passage));
    return text;
}

LessonStep read_step(const Json& json, const Json& shared) {
    const Fields fields(json, "");
    fields.allow_only({"title", "text", "equation", "diagram", "predict", "try", "answer", "controls", "inspector",
                       "study", "guess", "large", "curve"});
    LessonStep step{read_passage(fields, "title", true),
                    read_passage(fields, "text"),
                    read_passage(fields, "equation"),
                    fields.text("diagram"),
                    read_passage(fields, "predict"),
                    read_passage(fields, "try"),
                    read_passage(fields, "answer"),
                    fields.texts("controls"),
                    fields.text("inspector")};
    if (!step.diagram.empty()) diagram_named(step.diagram);
    if (!step.inspector.empty()) inspector_view_named(step.inspector);
    for (const std::string& key : step.controls) {
        if (key != "curves") setting_named(key);
    }
    Json study = {{"format", study_format}};
    study.merge_patch(shared);
    const Json* own = fields.find("study");
    if (own != nullptr) study.merge_patch(*own);
    step.study = study_from_json(study);
    step.guess = fields.flag("guess", false);
    step.large = fields.text("large");
    if (!step.large.empty()) require_choice(large_views, step.large, "large");
    if (step.large == "inspector" && step.inspector.empty()) step.inspector = inspector_views().front().key;
    step.curve = fields.whole("curve", 0);
    if (step.curve != 0 && (step.curve < 0 || step.curve >= std::ssize(step.study.curves)))
        fields.fail(fmt::format("curve is out of range: it counts from 0, and the step has {} curves",
                                step.study.curves.size()));
    // Settings that the lesson gives serve many steps, so this step gets no warning for those that it does not read.
    Study own_part = step.study;
    std::erase_if(own_part.settings, [&](const auto& given) {
        return own == nullptr || !own->contains("settings") || !own->at("settings").contains(given.first);
    });
    step.study.park_unread(own_part);
    for (std::size_t curve = 0; curve < step.study.curves.size(); ++curve) {
        if (!step.study.resolved(curve).has_truth()) continue;
        const TruthOptions truth = step.study.resolved(curve).stated_truth();
        read_formula(truth.formula, truth.space, truth.given_as_g);
    }
    return step;
}

/// Gives curves with the same label the same colour in all steps. A new label gets an unused colour while the palette
/// has one.
void keep_colours(std::vector<LessonStep>& steps) {
    std::map<std::string, std::string> colours;
    std::set<std::string> taken;
    for (const LessonStep& step : steps) {
        for (const Curve& curve : step.study.curves) taken.insert(lower_case(curve.colour));
        // If a step has one curve, its second and later quantities take colours from the palette too.
        const bool lone = step.study.curves.size() == 1 && step.study.plotted().size() > step.study.plots().size();
        for (int k = 1; lone && k < std::ssize(step.study.plotted()); ++k) taken.insert(series_stroke(k).colour);
    }
    for (LessonStep& step : steps) {
        const std::vector<Facet> rows = facets_of(step.study);
        std::set<std::string> here;
        for (std::size_t k = 0; k < rows.front().curves.size(); ++k) {
            std::string& own = step.study.curves[rows.front().curves[k]].colour;
            std::string& known = colours[rows.front().labels[k]];
            if (known.empty()) known = own.empty() ? unused_stroke(0, taken).colour : own;
            taken.insert(known);
            const bool free = here.insert(known).second;
            if (own.empty() && free && known != curve_strokes(step.study)[rows.front().curves[k]].colour) own = known;
        }
    }
}

}  // namespace

std::string plain_title(const Lesson& lesson) {
    return lesson.math ? as_plain(mark_maths(lesson.title).text) : lesson.title;
}

Study shown_study(const Lesson& lesson, const LessonStep& step) {
    Study study = step.study;
    if (!study.title.empty()) return study;
    study.title = step.title;
    study.view.math = study.view.math || lesson.math;
    return study;
}

std::string lesson_text(const Lesson& lesson, const std::filesystem::path& file) {
    Json json = {{"format", study_format},      {"title", lesson.title}, {"summary", lesson.summary},
                 {"markdown", lesson.markdown}, {"math", lesson.math},   {"learned", lesson.learned},
                 {"steps", Json::array()}};
    for (const LessonStep& step : lesson.steps) {
        Json own;
        for (const auto& [key, text] : {std::pair("title", step.title),
                                        {"text", step.text},
                                        {"equation", step.equation},
                                        {"diagram", step.diagram},
                                        {"predict", step.predict},
                                        {"try", step.attempt},
                                        {"answer", step.answer},
                                        {"inspector", step.inspector},
                                        {"large", step.large}}) {
            if (!text.empty()) own[key] = text;
        }
        own.update({{"guess", step.guess},
                    {"curve", step.curve},
                    {"controls", step.controls},
                    {"study", study_to_json(with_data_recorded(step.study, file))}});
        json["steps"].push_back(own);
    }
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Lesson read_lesson(std::string_view bytes) {
    const Json json = read_json(bytes);
    const Fields fields(json, "");
    const auto has = [&](const char* key) { return json.contains(key); };
    if (!has("steps") && !has("study") &&
        std::ranges::any_of(std::array{"settings", "curves", "sweep", "runs", "seed", "view", "results", "description"},
                            has))
        fields.fail("this is a study, not a lesson: open it without --lesson, or from the File menu");
    if (const int format = fields.whole("format", 0); format != study_format) {
        fields.fail(format > study_format
                        ? fmt::format("the lesson is in format {}, from a later version of Descent Lab", format)
                        : "a lesson needs \"format\": 1");
    }
    fields.allow_only({"format", "title", "summary", "study", "steps", "learned", "markdown", "math"});
    Lesson lesson{read_passage(fields, "title", true), read_passage(fields, "summary")};
    lesson.learned = fields.texts("learned");
    if (joined(lesson.learned, "").size() > longest_passage)
        fields.fail(fmt::format("learned may have at most {} bytes", longest_passage));
    lesson.markdown = fields.flag("markdown", false);
    lesson.math = fields.flag("math", false);
    const Json& steps = fields.list("steps");
    if (steps.empty() || steps.size() > most_lesson_steps)
        fields.fail(fmt::format("a lesson needs from 1 to {} steps", most_lesson_steps));
    const Json* shared = fields.find("study");
    for (const Json& step : steps) {
        try {
            lesson.steps.push_back(read_step(step, shared != nullptr ? *shared : Json::object()));
        } catch (const InputError& error) {
            fields.fail(fmt::format("step {}: {}", lesson.steps.size() + 1, error.what()));
        }
    }
    keep_colours(lesson.steps);
    return lesson;
}

}  // namespace descent
