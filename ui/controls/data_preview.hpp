// The first rows of a study's data, with what is done to each column. Every choice in it applies at once.
#pragma once

#include <QDialog>
#include <QLabel>
#include <QTableWidget>

#include "core/tasks/data/data_options.hpp"
#include "ui/controls/setting_control.hpp"
#include "ui/document/chore.hpp"

namespace descent {

class Dataset;

class DataPreview : public QDialog {
    Q_OBJECT

public:
    DataPreview(Document& document, QWidget* parent);

private:
    void refresh();
    /// Either may be null, if the file or the choices are wrong.
    void display(const std::shared_ptr<const Table>& table, const Dataset* dataset, const QString& words);
    void assign(std::size_t column, const std::string& use);

    Document& document_;
    QLabel* words_;
    QTableWidget* grid_;
    std::vector<SettingControl*> controls_;
    std::optional<DataOptions> options_;
    std::shared_ptr<const Table> table_;
    Chore chore_;
};

}  // namespace descent
