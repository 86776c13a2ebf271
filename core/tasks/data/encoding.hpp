// Turns a table's rows into a model's inputs and outputs. Like a scikit-learn pipeline, it is fitted to the training
// rows alone, and then applied to all others.
#pragma once

#include "core/tasks/data/dataset.hpp"
#include "core/tasks/run_data.hpp"

namespace descent {

class Encoding {
public:
    /// `train` has rows and labels, but no inputs yet. `components` is 0 to keep all inputs. The data set must outlive
    /// the encoding. With `plain_classes`, the labels are not centred.
    Encoding(const Dataset& dataset, const Sample& train, int components, std::stop_token stop,
             bool plain_classes = false);

    [[nodiscard]] Points inputs_of(std::span<const Index> rows) const;
    /// These labels minus the training labels' mean, or unchanged if labels are not centred.
    [[nodiscard]] Vector centred(const Vector& labels) const { return labels - offsets(labels.size()); }

    [[nodiscard]] const Dataset& dataset() const { return dataset_; }
    /// What each raw input is multiplied by. That is 0 for one that is constant on the training rows.
    [[nodiscard]] const Eigen::RowVectorXd& scales() const { return scales_; }
    [[nodiscard]] const Targets& targets() const { return dataset_.targets(); }
    /// Whether the training rows' means are subtracted.
    [[nodiscard]] bool centres() const { return dataset_.scaling() != DataOptions::Scaling::off; }
    /// What is subtracted from the target, or from each class's indicator.
    [[nodiscard]] Vector label_means() const;
    /// These outputs, with what was subtracted from the labels added back.
    [[nodiscard]] Vector uncentred(const Vector& outputs) const { return outputs + offsets(outputs.size()); }

    /// An input of the models, in the file's own terms: the file has centre + unit·input.
    struct InputMeaning {
        std::string name;
        double centre = 0;
        double unit = 1;
    };
    [[nodiscard]] InputMeaning meaning_of(Index input) const;

private:
    using Row = Eigen::RowVectorXd;

    /// Calls visit(first, x) with the raw inputs of one block of the rows after another.
    template <typename Visit>
    void for_each_block(std::span<const Index> rows, const Visit& visit) const;
    void fit_scaling(std::span<const Index> rows);
    void fit_components(std::span<const Index> rows, Index count);
    void fill_and_scale(Points& x) const;
    /// The output means, repeated to match a vector of outputs with that many entries.
    [[nodiscard]] Vector offsets(Index entries) const;

    const Dataset& dataset_;
    std::stop_token stop_;
    bool centres_labels_;
    bool has_gaps_ = dataset_.has_gaps();
    // For each raw input:
    Row fills_;
    Row centres_;
    Row scales_;
    /// A scaled column for each principal component; none if all inputs are kept.
    Matrix axes_;
    Row output_means_;
};

}  // namespace descent
