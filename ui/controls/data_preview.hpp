// The Columns dialog: the first rows of the data file, and how each column is used. Every choice applies at once.
#pragma once

#include <QDialog>
#include <QLabel>
#include <QTableWidget>
#include <QToolButton>
#include <map>

#include "core/tasks/data/data_options.hpp"
#include "ui/controls/fields.hpp"
#include "ui/controls/setting_control.hpp"
#include "ui/document/background_task.hpp"

namespace descent {

class Dataset;

class DataPreview : public QDialog {
    Q_OBJECT

public:
    DataPreview(Document& document, QWidget* parent);

private:
    /// The row that chooses a workbook's sheet and the test set.
    QLayout* filesRow();
    void refresh();
    /// `table` is null if the file cannot be read, and `dataset` also if the choices of columns are wrong. `words` is
    /// then the error message.
    void display(const std::shared_ptr<const Table>& table, const Dataset* dataset, const QString& words);
    /// `use` is the key of the setting that is to name the column: target, numbers, categories or ignore.
    void assign(std::size_t column, const std::string& use);

    Document& document_;
    QLabel* words_ = namedLabel("preview.words");
    QTableWidget* grid_ = new QTableWidget;
    QWidget* sheetRow_ = new QWidget;
    ChoiceBox* sheets_ = nullptr;
    QLabel* testSet_ = namedLabel("preview.testSet");
    QToolButton* removeTestSet_ = nullptr;
    std::map<const Setting*, SettingControl*> controls_;
    std::optional<DataOptions> options_;  ///< Those for which the preview was last started.
    std::shared_ptr<const Table> table_;
    BackgroundTask readTask_;
};

}  // namespace descent
