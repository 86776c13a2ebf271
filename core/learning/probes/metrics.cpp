#include "core/learning/probes/metrics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <mutex>

namespace descent {

const Quantity& metric::correlation_of(int coordinate) {
    static const auto all = [] {
        std::array<Quantity, most_hidden_coordinates> out;
        for (int k = 0; k < most_hidden_coordinates; ++k) {
            const std::string number = std::to_string(k + 1);
            out.at(k) = {
                .key = "correlation_" + number,
                .name = "Correlation, direction " + number,
                .help = "The length of that hidden direction within the directions that the neurons have found.",
                .kind = Kind::share,
                .better = Better::higher,
                .needs =
                    "the two-layer or the deep network, and a truth that varies along that many directions but not all",
                .together = "Correlation"};
        }
        return out;
    }();
    return all.at(coordinate);
}

const Quantity& metric::chosen(const std::string& setting) {
    static std::mutex mutex;
    static std::map<std::string, Quantity> made;
    const std::scoped_lock lock(mutex);
    const auto [place, fresh] = made.try_emplace(setting);
    if (fresh) place->second = {.key = "chosen_" + setting, .better = Better::neither, .source = Chosen{setting}};
    return place->second;
}

double Metrics::operator[](const Quantity& metric) const {
    const auto found = std::ranges::find(entries_, &metric, &Entry::first);
    return found != entries_.end() ? found->second : NAN;
}

void Metrics::set(const Quantity& metric, double value) {
    std::erase_if(entries_, [&](const Entry& entry) { return entry.first == &metric; });
    if (!std::isnan(value)) entries_.emplace_back(&metric, value);
}

}  // namespace descent
