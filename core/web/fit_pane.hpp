// The inspector of a web page. It has a worker of its own, which refits one run, draws it, and moves its samples.
#pragma once

#include "core/views/inspector/run_view.hpp"
#include "core/web/helper.hpp"
#include "core/web/picture.hpp"

namespace descent {

class FitPane {
public:
    explicit FitPane(const Mail& mail) : mail_(mail) {}

    /// The message says all that is to be shown, so a new worker can take over. The run is fitted only if it
    /// differs from the last one.
    void show(const Json& message);
    void point(const Json& event);
    void press_key(const std::string& key);

private:
    struct Drag {
        Point offset;  ///< From the pointer to the sample's centre.
        bool moved = false;
    };

    /// Returns false, and fits nothing, if that run is already shown.
    bool refit(const RunRequest& request, const std::string& along);
    void draw();
    [[nodiscard]] std::optional<int> sample_at(const Point& pixel, double reach) const;
    /// Changes the samples, and shows their fit. The first change of a gesture keeps the fit from before.
    void edit(const std::function<void(SampleHandles&)>& change, bool starts_gesture);
    /// Tells the session of the new samples.
    void commit() const;

    const Mail& mail_;
    PlannedStudy planned_;
    FontWidths font_;
    Room room_;
    const InspectorView* view_ = nullptr;
    std::optional<RunRequest> request_;
    std::string key_;
    RunView run_;
    RunView before_edit_;
    std::size_t frame_ = 0;
    Picture picture_;
    /// The samples that can be moved. They stay if a fit fails during a drag.
    std::optional<SampleHandles> handles_;
    std::optional<int> chosen_;
    std::optional<Drag> drag_;
};

}  // namespace descent
