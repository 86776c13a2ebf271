// A table made ready for learning. It keeps no second copy: rows are encoded and scaled when they are drawn.
#pragma once

#include <memory>
#include <mutex>
#include <span>

#include "core/data/column_roles.hpp"
#include "core/data/targets.hpp"

namespace descent {

/// Immutable, and safe to share between threads.
class Dataset {
public:
    static constexpr Index widest_for_components = 5000;

    struct Input : ColumnRole {
        std::vector<double> levels;  ///< Rising; each has an indicator.
        std::size_t filled = 0;      ///< Missing values, which take the mean.
        std::vector<std::string> remarks;
    };

    /// `labels` may be the same table. Throws InputError.
    Dataset(std::shared_ptr<const Table> table, std::shared_ptr<const Table> labels, const DataOptions& options);

    [[nodiscard]] const Table& table() const { return *table_; }
    [[nodiscard]] const Targets& targets() const { return targets_; }
    /// One for each column of the table.
    [[nodiscard]] const std::vector<Input>& inputs() const { return inputs_; }
    [[nodiscard]] DataShape shape() const;
    /// Of the files' contents.
    [[nodiscard]] std::string hash() const;
    /// All that was done to the file, in one sentence, and then one for each thing that could be read another way.
    [[nodiscard]] std::vector<std::string> report(const std::string& file_name) const;

    /// For these usable rows: all inputs, or this many principal components.
    [[nodiscard]] Points encoded(std::span<const Index> usable, int components) const;

private:
    struct Components {
        Vector centre;
        Matrix axes;
        Vector variances;  ///< Falling.
    };

    void survey(DataOptions::Scaling scaling);
    [[nodiscard]] const Components& components() const;

    std::shared_ptr<const Table> table_;
    std::shared_ptr<const Table> labels_;
    Targets targets_;
    std::vector<Input> inputs_;
    // For each encoded input:
    Vector means_;
    Vector centres_;
    Vector scales_;
    mutable std::once_flag decomposed_;
    mutable Components components_;
};

}  // namespace descent
