#include "core/io/study_json.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/base/errors.hpp"
#include "core/base/text/spelling.hpp"
#include "core/io/migrations.hpp"
#include "core/io/study_file.hpp"
#include "core/io/view_json.hpp"

namespace descent {
namespace {

Curve curve_from_json(const Json& json, const std::string& place) {
    const Fields fields(json, place);
    return {.settings = overrides_from_json(json, place, {"label", "sweep_to", "hidden", "summary", "colour", "fits"}),
            .label = fields.text("label"),
            .sweep_to = fields.number("sweep_to"),
            .hidden = fields.flag("hidden", false),
            .summary = fields.text("summary"),
            .colour = fields.text("colour"),
            .fits = fits_from_json(fields.list("fits"), place + ", fits")};
}

Sweep sweep_from_json(const Json& json, const std::string& place) {
    const Fields fields(json, place);
    fields.allow_only({"over", "from", "to", "points", "scale", "values", "refine"});
    if (fields.find("over") == nullptr) fields.fail("\"over\" is missing: it names the setting to sweep");
    Sweep sweep = Sweep::usual(setting_named(fields.text("over")));
    sweep.refine = fields.flag("refine", false);
    if (fields.find("values") != nullptr) {
        if (fields.find("from") != nullptr || fields.find("to") != nullptr)
            fields.fail("give either values, or from and to");
        sweep = {.over = sweep.over,
                 .logarithmic = sweep.logarithmic,
                 .values = fields.numbers("values"),
                 .refine = sweep.refine};
        if (sweep.values.empty()) fields.fail("values is empty");
    } else {
        sweep.from = fields.number("from").value_or(sweep.from);
        sweep.to = fields.number("to").value_or(sweep.to);
        sweep.points = fields.whole("points", sweep.points);
        sweep.logarithmic = sweep.logarithmic && sweep.from > 0;
    }
    const std::string scale = lower_case(fields.text("scale", sweep.logarithmic ? "log" : "linear"));
    if (scale != "log" && scale != "linear") fields.fail("scale must be log or linear, not " + in_quotes(scale));
    sweep.logarithmic = scale == "log";
    return sweep;
}

Json sweep_to_json(const Sweep& sweep) {
    Json json = {{"over", sweep.over}};
    if (sweep.values.empty()) {
        json.update({{"from", value_to_json(sweep.from)}, {"to", value_to_json(sweep.to)}, {"points", sweep.points}});
    } else {
        json["values"] = value_to_json(sweep.values);
    }
    json.update({{"scale", sweep.logarithmic ? "log" : "linear"}, {"refine", sweep.refine}});
    return json;
}

/// Whether the setting can be written under "settings". It cannot if its default depends on the model.
bool stands_for_all_curves(const Study& study, const Setting& setting) {
    if (study.settings.contains(setting.key) || study.cursor.contains(setting.key)) return true;
    const auto limits_it = [&](const Overrides& layer) {
        return layer.contains("model") &&
               model_named(value_text(layer.at("model"))).default_limits.contains(setting.key);
    };
    return setting.model_defaults.empty() && !limits_it(study.settings) &&
           std::ranges::none_of(study.curves, limits_it, &Curve::settings);
}

Json curve_to_json(const Study& study, std::size_t index) {
    const Curve& curve = study.curves[index];
    const Resolved resolved = study.resolved(index);
    Json json = {{"model", resolved.model().key}};
    for (const Setting& setting : settings()) {
        const bool left_to_curves = !stands_for_all_curves(study, setting) && resolved.reads(setting) &&
                                    !resolved.model().default_limits.contains(setting.key);
        if (left_to_curves || curve.settings.contains(setting.key))
            json[setting.key] = value_to_json(resolved.as_given(setting));
    }
    if (!curve.label.empty()) json["label"] = curve.label;
    if (curve.sweep_to) json["sweep_to"] = value_to_json(*curve.sweep_to);
    if (curve.hidden) json["hidden"] = true;
    if (!curve.summary.empty()) json["summary"] = curve.summary;
    if (!curve.colour.empty()) json["colour"] = curve.colour;
    if (!curve.fits.empty()) json["fits"] = fits_to_json(curve.fits);
    return json;
}

}  // namespace

Overrides overrides_from_json(const Json& json, const std::string& place, const std::vector<std::string>& others) {
    const Fields fields(json, place);
    std::vector<std::string> keys = others;
    for (const Setting& setting : settings()) keys.push_back(setting.key);
    fields.allow_only(keys);
    Overrides out;
    try {
        for (const Setting& setting : settings()) {
            const auto given = json.find(setting.key);
            if (given != json.end()) out[setting.key] = setting.checked(value_from_json(*given, setting.key));
        }
    } catch (const InputError& error) {
        fields.fail(error.what());
    }
    return out;
}

Study study_from_json(const Json& json) {
    const Fields fields(json, "");
    if (fields.find("format") == nullptr) fields.fail("this is not a study: it lacks \"format\": 1");
    const int format = fields.whole("format", 0);
    if (format > study_format) {
        fields.fail(
            fmt::format("the study is in format {}, from a later version of Descent Lab; this one reads format {}",
                        format, study_format));
    }
    if (format < 1) fields.fail(fmt::format("format must be 1, not {}", format));
    if (json.contains("steps") && json["steps"].is_array())
        throw LessonGiven("this is a lesson: open it with --lesson");
    for (const Setting& setting : settings()) {
        if (json.contains(setting.key)) fields.fail(setting.key + " belongs under \"settings\" or in a curve");
    }
    fields.allow_only({"format", "version", "title", "description", "settings", "curves", "sweep", "sweep2", "runs",
                       "seed", "view", "below", "results"});

    Study study{{.title = fields.text("title"), .description = fields.text("description")}};
    if (const Json* given = fields.find("settings")) study.settings = overrides_from_json(*given, "settings");
    if (fields.find("curves") != nullptr) study.curves.clear();
    for (const Json& curve : fields.list("curves")) {
        study.curves.push_back(curve_from_json(curve, fmt::format("curves[{}]", study.curves.size())));
        if (std::ssize(study.curves) > most_curves) break;
    }
    if (fields.find("sweep2") != nullptr && fields.find("sweep") == nullptr)
        fields.fail("sweep2 needs a first sweep: add \"sweep\"");
    std::vector<Sweep> sweeps;
    for (const char* key : {"sweep", "sweep2"}) {
        if (const Json* given = fields.find(key)) sweeps.push_back(sweep_from_json(*given, key));
    }
    study.sweep_along(std::move(sweeps));
    study.runs = fields.whole("runs", study.runs);
    if (const Json* seed = fields.find("seed")) {
        study.seed = read_seed(seed->is_string()   ? seed->get<std::string>()
                               : seed->is_number() ? seed->dump()
                                                   : seed->type_name());
    }
    if (const Json* given = fields.find("view")) study.view = view_from_json(*given);
    for (const Json& other : fields.list("below")) {
        const Fields lower(other, fmt::format("below[{}]", study.below.size()));
        if (other.contains("below") || other.contains("results"))
            lower.fail("a study below another has no \"below\" or \"results\" of its own: join files with run --below");
        try {
            study.below.push_back(study_from_json(other));
        } catch (const InputError& error) {
            lower.fail(error.what());
        }
    }
    migrate_settings(study, fields.text("version"));
    study.validate();
    return study;
}

Json study_to_json(const Study& study) {
    Json json = {{"format", study_format},
                 {"version", DESCENT_VERSION},
                 {"title", study.title},
                 {"description", study.description}};
    // Format 1 keeps the cursor as the swept setting's value.
    const Resolved shared({&study.settings, &study.cursor});
    for (const Setting& setting : settings()) {
        if (setting.of_one_task && shared.is_default(setting) && !(shared.reads(setting) && setting.keyed())) continue;
        if (stands_for_all_curves(study, setting))
            json["settings"][setting.key] = value_to_json(shared.as_given(setting));
    }
    json["curves"] = Json::array();
    for (std::size_t k = 0; k < study.curves.size(); ++k) json["curves"].push_back(curve_to_json(study, k));
    for (std::size_t k = 0; k < study.sweeps.size(); ++k)
        json[k == 0 ? "sweep" : "sweep2"] = sweep_to_json(study.sweeps[k]);
    json.update({{"runs", study.runs}, {"seed", study.seed}, {"view", view_to_json(study.view)}});
    for (const Study& other : study.below) json["below"].push_back(study_to_json(other));
    return json;
}

std::string json_text(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace descent
