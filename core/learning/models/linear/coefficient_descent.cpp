#include "core/learning/models/linear/coefficient_descent.hpp"

#include <fmt/format.h>

#include "core/learning/probes/curvature.hpp"
#include "core/learning/solver.hpp"
#include "core/math/linear_algebra/products.hpp"
#include "core/settings/setting.hpp"

namespace descent {
namespace {

class CoefficientTraining : public Training {
public:
    CoefficientTraining(const RunData& data, const CoefficientModel& model)
        : Training(data.stop(), model.step_rule),
          data_(data),
          model_(model.shared_as<CoefficientModel>()),
          label_unit_(model.scale_labels ? label_size(data, model.trains_on_samples) : 1),
          samples_(data, model.sampling, [this](const Sample& sample) { return prepared(sample); }),
          start_(Matrix::Constant(Index{model.p} * model.weights_per_coefficient(), data.problem().outputs(),
                                  model.first_weight())),
          has_intercept_(model.has_intercept(data.problem())) {
        const double size = label_size(data, model.trains_on_samples) / label_unit_;
        step_size_ = model.step_size ? *model.step_size : model.automatic_step(data, size);
        batches_ = &samples_;
        usual_loss_ = size * size;
    }

    [[nodiscard]] Fit fit() {
        const Matrix found = label_unit_ * summed_by_coefficient(model_->terms(weights_, 0));
        Fit out{.linear_in_weights = true, .step_size = step_size_};
        out.predict = [found](const Points& x) -> Vector {
            return product(x.leftCols(found.rows()), found).reshaped();
        };
        if (has_intercept_) out.add_intercept(intercept_);
        out.metrics.set(metric::weight_norm, found.norm());
        out.parameters = [this]() -> Vector { return weights_.reshaped(); };
        out.sharpness = [this] { return sharpness(); };
        out.tangent_kernel = [this](Index count, bool at_start) -> Matrix {
            const Vector powers =
                summed_by_coefficient(model_->terms(at_start ? start_ : weights_, 1).cwiseAbs2()).rowwise().mean();
            const Matrix x = data_.train().x.topLeftCorner(count, model_->p);
            return product(Points(x * powers.asDiagonal()), x.transpose()).array() + (has_intercept_ ? 1 : 0);
        };
        out.internals.arrays["coefficients"] = {top_names(found.cols(), "coefficient"), found};
        return out;
    }

private:
    [[nodiscard]] Batch prepared(const Sample& sample) const {
        return {sample.x.leftCols(model_->p), sample.labels().reshaped(sample.x.rows(), Eigen::AutoSize) / label_unit_};
    }

    /// Adds up the rows that belong to each coefficient.
    [[nodiscard]] Matrix summed_by_coefficient(const Matrix& terms) const {
        Matrix sum = terms.topRows(model_->p);
        for (Index first = model_->p; first < terms.rows(); first += model_->p)
            sum += terms.middleRows(first, model_->p);
        return sum;
    }

    /// Turns gradients with respect to the outputs into gradients with respect to each weight's term.
    [[nodiscard]] Matrix term_gradients(const Points& x, const Matrix& of_outputs) const {
        return Matrix(x.transpose() * of_outputs).replicate(model_->weights_per_coefficient(), 1);
    }

    [[nodiscard]] Matrix outputs_on(const Points& x) const {
        return (x * summed_by_coefficient(model_->terms(weights_, 0))).rowwise() + intercept_;
    }

    [[nodiscard]] Matrix output_gradients(Matrix outputs, const Batch& batch) const {
        model_->loss->differentiate(outputs, batch.y);
        return model_->loss->descent_factor / static_cast<double>(outputs.rows()) * outputs;
    }

    [[nodiscard]] double ridge_curvature() const { return 2 * model_->loss->descent_factor * model_->ridge; }

    double evaluate(const Batch* batch) override {
        batch_ = batch;
        outputs_ = outputs_on(batch->x);
        return model_->loss->value(outputs_, batch->y) / static_cast<double>(outputs_.rows());
    }

    int step(int /*until*/) override {
        const Matrix of_outputs = output_gradients(std::move(outputs_), *batch_);
        Matrix gradient = term_gradients(batch_->x, of_outputs).cwiseProduct(model_->terms(weights_, 1)) +
                          ridge_curvature() * weights_;
        update(weights_, gradient, step_size_);
        if (!has_intercept_) return 1;
        Eigen::RowVectorXd of_intercept = of_outputs.colwise().sum();
        update(intercept_, of_intercept, step_size_);
        return 1;
    }

    // A direction has a last row for the intercept.
    [[nodiscard]] double sharpness() const {
        const Batch batch = model_->sampling.online ? prepared(data_.online(0, fresh_probe_samples)) : samples_.pool();
        const Matrix outputs = outputs_on(batch.x);
        const Matrix slopes = model_->terms(weights_, 1);
        const Matrix own_curvatures =
            term_gradients(batch.x, output_gradients(outputs, batch)).cwiseProduct(model_->terms(weights_, 2)).array() +
            ridge_curvature();
        const double with_intercept = has_intercept_ ? 1 : 0;
        const auto times = [&](const Vector& direction) -> Vector {
            Matrix all = direction.reshaped(slopes.rows() + 1, slopes.cols());
            auto move = all.topRows(slopes.rows());
            const Matrix changes = (batch.x * summed_by_coefficient(slopes.cwiseProduct(move))).rowwise() +
                                   with_intercept * all.row(slopes.rows());
            const Matrix of_outputs =
                curvature_times(*model_->loss, outputs, changes) / static_cast<double>(outputs.rows());
            move = term_gradients(batch.x, of_outputs).cwiseProduct(slopes) + own_curvatures.cwiseProduct(move);
            all.row(slopes.rows()) = with_intercept * of_outputs.colwise().sum();
            return all.reshaped();
        };
        return largest_curvature(slopes.size() + slopes.cols(), times, data_.stop());
    }

    const RunData& data_;
    std::shared_ptr<const CoefficientModel> model_;
    double label_unit_;  ///< The labels are divided by this.
    Batches samples_;
    Matrix start_;
    Matrix weights_ = start_;
    Eigen::RowVectorXd intercept_ = Eigen::RowVectorXd::Zero(start_.cols());
    bool has_intercept_;
    double step_size_ = 0;
    const Batch* batch_ = nullptr;  ///< That of the last `evaluate`.
    Matrix outputs_;
};

class CoefficientSolver : public SolverOf<CoefficientModel> {
public:
    using SolverOf::SolverOf;

protected:
    Fit solve(const CoefficientModel& model, const Extras& /*extras*/) override {
        // A sweep never returns to an earlier width or ridge, so old trainings are dropped before they pile up.
        if (std::exchange(p_, model.p) != model.p || trainings_.size() > longest_list) trainings_.clear();
        CoefficientTraining& training = trainings_.try_emplace(model.ridge, data_, model).first->second;
        training.advance_to(model.steps.value());
        return training.fit();
    }

private:
    int p_ = 0;
    std::map<double, CoefficientTraining> trainings_;  ///< By ridge.
};

}  // namespace

CoefficientModel::CoefficientModel(const SettingReader& read)
    : p(read.whole("p")), sampling(Sampling::from(read)), step_size(StepSize(read).given()) {
    read_training(read);
    read_intercept(read);
    features = FeatureKind::coordinates;
    many_outputs = true;
    trains_on_samples = reads_sample_size = !sampling.online;
    draws_weights = !sampling.online && sampling.batch > 0;
}

std::unique_ptr<Solver> CoefficientModel::start(const RunData& data) const {
    return std::make_unique<CoefficientSolver>(data);
}

double CoefficientModel::cost(const Problem& problem, int steps_left) const {
    const double weights = parameters(problem) * problem.outputs();
    return 1e-3 + steps_left * (5e-7 + sampling.cost(problem) + weights * (4e-9 + 2e-10 * sampling.size(problem)));
}

double CoefficientModel::memory(const Problem& problem) const {
    return 200 * parameters(problem) * problem.outputs() + sampling.memory(problem) +
           16.0 * std::max<double>(problem.n, fresh_probe_samples) * problem.d();
}

std::string CoefficientModel::why_not_applicable(const Problem& problem) const {
    return p <= problem.d() ? sampling.why_not_applicable(problem) : why_too_few_inputs(p, problem);
}

std::string why_too_few_inputs(Index p, const Problem& problem) {
    if (p <= problem.d()) return "";
    return fmt::format("the model uses the first p inputs, so p cannot exceed their number, which is {}", problem.d());
}

}  // namespace descent
