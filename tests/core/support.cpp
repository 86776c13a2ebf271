#include "tests/core/support.hpp"

#include <fmt/format.h>
#include <Eigen/SVD>
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

#include "core/base/errors.hpp"
#include "core/base/system/blas.hpp"
#include "core/io/study_file.hpp"
#include "core/math/random.hpp"
#include "core/quantities/quantities.hpp"
#include "core/run/trial.hpp"
#include "core/theory/overlays/overlay.hpp"

namespace descent {
namespace {

struct OneBlasThread : testing::Environment {
    void SetUp() override { use_one_blas_thread(); }
};
[[maybe_unused]] const auto* const environment = testing::AddGlobalTestEnvironment(new OneBlasThread);

}  // namespace

Vector dense_least_norm(const Matrix& features, const Vector& y, double penalty, double cutoff) {
    const Eigen::JacobiSVD<Matrix> parts(features, Eigen::ComputeThinU | Eigen::ComputeThinV);
    Vector scaled = parts.matrixU().transpose() * y;
    for (Index k = 0; k < scaled.size(); ++k) {
        const double s = parts.singularValues()[k];
        scaled[k] *= penalty > 0 ? s / (s * s + penalty) : s > cutoff * parts.singularValues()[0] ? 1 / s : 0;
    }
    return parts.matrixV() * scaled;
}

Vector dense_singular_values(const Matrix& matrix) {
    return Eigen::JacobiSVD<Matrix>(matrix).singularValues();
}

double gap(const Matrix& found, const Matrix& expected) {
    if (found.rows() != expected.rows() || found.cols() != expected.cols()) return INFINITY;
    return (found - expected).norm() / std::max(expected.norm(), 1e-12);
}

Matrix gaussian_matrix(Index rows, Index columns, int seed) {
    return RandomStream(seed, 0, Purpose::integration).normal_rows(0, rows, columns);
}

Resolved values_of(const std::string& text) {
    Overrides given;
    std::istringstream items(text);
    for (std::string item; std::getline(items, item, ';');) {
        if (trimmed(item).empty()) continue;
        const std::string key = trimmed(item.substr(0, item.find('=')));
        given[key] = setting_named(key).checked(item.substr(item.find('=') + 1));
    }
    return Resolved({&given});
}

FitSpec spec_of(const std::string& text) {
    return FitSpec(values_of(text));
}

Study study_with(const std::string& fields) {
    return read_study(R"({"format": 1, )" + fields + "}").study;
}

const Fit& finished(const Trial& trial) {
    if (trial.last_fit() == nullptr) throw std::runtime_error("the fit was not ok");
    return *trial.last_fit();
}

Row row_of(const std::string& text, int run, const Extras& extras) {
    return Trial(1, run).fit(spec_of(text), extras);
}

ScratchFile::ScratchFile(const std::string& bytes)
    : path_(fmt::format("{}descent-{}-{}.csv", testing::TempDir(), std::random_device()(), std::random_device()())) {
    std::ofstream(path_, std::ios::binary) << bytes;
}

ScratchFile::~ScratchFile() {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
}

std::string made_table(int rows, int d, int classes) {
    const Matrix x = gaussian_matrix(rows, d + 1, 77);
    std::string text;
    for (int k = 1; k <= d; ++k) text += fmt::format("x{},", k);
    text += "y\n";
    for (Index row = 0; row < rows; ++row) {
        for (int k = 0; k < d; ++k) text += fmt::format("{},", (k + 1) * x(row, k) + x(row, 0) + k);
        const double y = x(row, 0) + std::abs(x(row, d - 1)) + 0.3 * x(row, d);
        const int level = std::clamp(static_cast<int>(y * classes / 2), 0, std::max(classes - 1, 0));
        text += classes == 0 ? fmt::format("{}\n", y + 5) : fmt::format("kind {}\n", level);
    }
    return text;
}

double predicted(const std::string& text) {
    const FitSpec spec = spec_of(text);
    try {
        return overlay_named("prediction").as<Height>()->at({spec, 1, 1, {}, spec.problem().n});
    } catch (const SolveError&) {
        return NAN;
    }
}

std::string refusal(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

testing::AssertionResult mentions(const std::string& text, const std::string& part) {
    return testing::AssertionResult(text.find(part) != std::string::npos)
           << "looked for «" << part << "» in «" << text << "»";
}

testing::AssertionResult same_bits(const Row& a, const Row& b) {
    if (a.status != b.status || a.message != b.message) {
        return testing::AssertionFailure() << "ended with «" << a.message << "» and «" << b.message << "»";
    }
    for (const Quantity& metric : metrics()) {
        const double first = a.metrics[metric];
        const double second = b.metrics[metric];
        if (first == second || (std::isnan(first) && std::isnan(second))) continue;
        return testing::AssertionFailure() << metric.key << " is " << first << " and " << second;
    }
    return testing::AssertionResult(a.shared_errors == b.shared_errors) << "the probe errors";
}

}  // namespace descent
