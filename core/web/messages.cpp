#include "core/web/messages.hpp"

#include "core/quantities/quantities.hpp"

namespace descent {
namespace {

/// JSON has no numbers that are not finite, so those go as words.
Json any_numbers_to_json(const std::vector<double>& numbers) {
    Json list = Json::array();
    for (const double number : numbers)
        list.push_back(std::isfinite(number) ? Json(number) : Json(number_text(number)));
    return list;
}

std::vector<double> any_numbers_from(const Json& list) {
    std::vector<double> numbers;
    for (const Json& item : list)
        numbers.push_back(item.is_number() ? item.get<double>()
                          : item == "inf"  ? INFINITY
                          : item == "-inf" ? -INFINITY
                                           : NAN);
    return numbers;
}

}  // namespace

void Mail::send(const std::string& to, const Json& message, const std::string& slot) const {
    post_(to, message.dump(-1, ' ', false, Json::error_handler_t::replace), slot);
}

void Mail::wake_in(int milliseconds, const std::string& name) const {
    send("page", {{"type", "wake"}, {"name", name}, {"milliseconds", milliseconds}});
}

void Mail::stop(const std::string& helper) const {
    send("page", {{"type", "stop"}, {"worker", helper}});
}

std::string cause_of(const std::exception& error) {
    if (dynamic_cast<const std::bad_alloc*>(&error) == nullptr) return error.what();
    return "this needs more memory than a browser allows: make it smaller, or download the study for the desktop "
           "program";
}

Json row_to_json(const Row& row) {
    Json values = Json::object();
    for (const auto& [metric, value] : row.metrics.entries()) values[metric->key] = value;
    return Json::array({row.status, values, row.message, row.shared_errors, row.out_of_memory});
}

Row row_from_message(const Json& json, const Extras& extras) {
    Row row{.status = json.at(0).get<Status>(),
            .extras = extras,
            .message = json.at(2).get<std::string>(),
            .shared_errors = json.at(3).get<std::vector<float>>(),
            .out_of_memory = json.at(4).get<bool>()};
    for (const auto& value : json.at(1).items())
        row.metrics.set(part_named<Quantity>(metrics(), value.key(), "metric"), value.value().get<double>());
    return row;
}

Json theory_to_json(const Theory& theory) {
    Json json = {{"notes", theory.notes}};
    for (const char* list : {"curves", "profiles", "uncovered", "below"}) json[list] = Json::array();
    for (const OverlayCurve& curve : theory.overlay_curves) {
        std::vector<double> numbers;
        for (const auto& [place, value] : curve.values)
            numbers.insert(numbers.end(),
                           {place.at[0], place.at[1], place.n, place.d, place.parameters, place.compute, value});
        json["curves"].push_back(
            Json::array({curve.overlay->key, curve.curve, any_numbers_to_json(numbers), curve.estimated, curve.own_name,
                         curve.error != nullptr ? curve.error->key : ""}));
    }
    for (const auto& [quantity, curve, values] : theory.profiles)
        json["profiles"].push_back(
            Json::array({quantity->key, curve, any_numbers_to_json(values.x), any_numbers_to_json(values.own),
                         any_numbers_to_json(values.reference)}));
    for (const auto& [overlay, curve] : theory.uncovered)
        json["uncovered"].push_back(Json::array({overlay->key, curve}));
    for (const Theory& other : theory.below) json["below"].push_back(theory_to_json(other));
    return json;
}

Theory theory_from_json(const Json& json, const std::shared_ptr<const Plan>& plan) {
    Theory theory{.plan = plan, .notes = json.at("notes").get<std::vector<std::string>>()};
    const auto text = [](const Json& list, std::size_t place) { return list.at(place).get<std::string>(); };
    for (const Json& item : json.at("curves")) {
        OverlayCurve curve{.overlay = &overlay_named(text(item, 0)),
                           .curve = item.at(1).get<int>(),
                           .estimated = item.at(3).get<bool>(),
                           .own_name = text(item, 4),
                           .error = text(item, 5).empty() ? nullptr : &quantity_named(text(item, 5))};
        const std::vector<double> all = any_numbers_from(item.at(2));
        for (std::size_t k = 0; k + 6 < all.size(); k += 7)
            curve.values.push_back(
                {{{all[k], all[k + 1]}, all[k + 2], all[k + 3], all[k + 4], all[k + 5]}, all[k + 6]});
        theory.overlay_curves.push_back(std::move(curve));
    }
    for (const Json& item : json.at("profiles"))
        theory.profiles.push_back(
            {&quantity_named(text(item, 0)),
             item.at(1).get<int>(),
             {any_numbers_from(item.at(2)), any_numbers_from(item.at(3)), any_numbers_from(item.at(4))}});
    for (const Json& item : json.at("uncovered"))
        theory.uncovered.emplace(&overlay_named(text(item, 0)), item.at(1).get<int>());
    for (const Json& other : json.at("below"))
        theory.below.push_back(theory_from_json(other, plan->below.at(theory.below.size())));
    return theory;
}

}  // namespace descent
