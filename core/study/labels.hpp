// What the curves are called: in the whole study, and within one row of a faceted figure.
#pragma once

#include "core/study/study.hpp"

namespace descent {

/// A setting with its value, such as "d = 10", with enough digits to tell the value from the `others`.
std::string setting_words(const Setting& setting, const Value& value, const Problem& problem,
                          const std::vector<Value>& others);

struct Facet {
    /// What its curves have in common, and others do not.
    std::string title;
    /// Its setting and value, as a file has them.
    std::string subject;
    std::vector<int> curves;
    /// For each of those curves, a label that tells it from the others in the row.
    std::vector<std::string> labels;
};
/// Hidden curves count too, so that hiding one renames none. A study without a facet has a single row.
std::vector<Facet> facets_of(const Study& study);

/// A curve can have a different label in each row. Returns the one with which `shown` starts, or else the first.
std::string label_in_figure(const Study& study, int curve, const std::string& shown);
/// Renames every curve that is labelled `before` in some row, and keeps the parts of its label that other rows show.
void rename_in_figure(Study& study, const std::string& before, const std::string& after);

/// The settings that its curves differ in, the model first.
std::vector<const Setting*> facet_choices(const Study& study);

}  // namespace descent
