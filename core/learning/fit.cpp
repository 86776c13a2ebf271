#include "core/learning/fit.hpp"

#include "core/tasks/run_data.hpp"

namespace descent {

namespace {

Vector with_intercept(Vector outputs, const Eigen::RowVectorXd& intercept) {
    if (intercept.size() > 0) outputs.reshaped(Eigen::AutoSize, intercept.size()).rowwise() += intercept;
    return outputs;
}

}  // namespace

std::vector<std::string> numbered_columns(const std::string& stem, Index count) {
    std::vector<std::string> columns;
    for (Index k = 1; k <= count; ++k) columns.push_back(stem + std::to_string(k));
    return columns;
}

void Fit::add_intercept(const Eigen::RowVectorXd& constants) {
    intercept = constants;
    predict = [without = std::move(predict), constants](const Points& x) {
        return with_intercept(without(x), constants);
    };
    for (Vector* made : {&test, &train}) *made = with_intercept(std::move(*made), constants);
}

void Fit::expand_in(const std::shared_ptr<const Basis>& functions, Matrix coefficients) {
    basis = functions;
    weights = std::make_shared<const Matrix>(std::move(coefficients));
    predict = [functions, own = weights](const Points& x) -> Vector {
        return (*functions)(x, {own.get()}).front().reshaped();
    };
}

std::vector<Vector> predict_together(const std::vector<const Fit*>& fits, const Points& x) {
    std::vector<Vector> out;
    while (out.size() < fits.size()) {
        const Fit& first = *fits[out.size()];
        if (!first.basis) {
            out.push_back(first.predict(x));
            continue;
        }
        WeightList weights;
        for (std::size_t k = out.size(); k < fits.size() && fits[k]->basis == first.basis; ++k)
            weights.push_back(fits[k]->weights.get());
        for (const Matrix& outputs : (*first.basis)(x, weights))
            out.push_back(with_intercept(outputs.reshaped(), fits[out.size()]->intercept));
    }
    return out;
}

const Sample& Fit::trained_on(const RunData& data) const {
    return subsample != nullptr ? *subsample : data.train();
}

}  // namespace descent
