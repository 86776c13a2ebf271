// A worker of a web page that computes rows or theory for the session.
#pragma once

#include "core/web/messages.hpp"

namespace descent {

/// Keeps the plan of the last study that a worker was sent, since many messages in a row are about the same one.
class PlannedStudy {
public:
    /// Takes a message's "study". Throws InputError and FileError.
    void follow(const Json& message);
    [[nodiscard]] const Study& study() const { return study_; }
    [[nodiscard]] const std::shared_ptr<const Plan>& plan() const { return plan_; }

private:
    Json json_;
    Study study_;
    std::shared_ptr<const Plan> plan_;
};

class PageHelper {
public:
    explicit PageHelper(const Mail& mail) : mail_(mail) {}

    /// Each of these answers the session, and ends with a message that has "done".
    void compute_rows(const Json& task);
    void compute_theory(const Json& task);
    /// Computes a whole study, and sends the page what `run --csv -` prints.
    void compute_csv(const Json& task);

private:
    void answer(const Json& task, const std::function<void(Json& last)>& work);

    const Mail& mail_;
    PlannedStudy planned_;
};

}  // namespace descent
