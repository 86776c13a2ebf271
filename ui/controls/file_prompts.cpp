#include "ui/controls/file_prompts.hpp"

#include <QFileDialog>
#include <QMessageBox>
#include <QMimeDatabase>
#include <QPushButton>
#include <QSettings>

#include "core/base/system/files.hpp"
#include "core/io/data_records.hpp"
#include "ui/text.hpp"

namespace descent {
namespace {

QString endingOf(const QString& filter) {
    return filter.section("*.", 1).chopped(1);
}

QString chosenFile(QFileDialog& dialog) {
    if (dialog.exec() != QDialog::Accepted || dialog.selectedFiles().isEmpty()) return {};
    QString path = dialog.selectedFiles().front();
    QSettings().setValue("folder", QFileInfo(path).absolutePath());
    return path;
}

}  // namespace

SaveTarget askWhereToSave(QWidget* parent, const QString& title, const QString& name, const QStringList& filters,
                          int chosenFilter) {
    QFileDialog dialog(parent, title, QSettings().value("folder").toString());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    const auto useEnding = [&dialog](const QString& filter) { dialog.setDefaultSuffix(endingOf(filter)); };
    QObject::connect(&dialog, &QFileDialog::filterSelected, useEnding);
    dialog.selectNameFilter(filters.at(chosenFilter));
    useEnding(filters.at(chosenFilter));
    dialog.selectFile(name);

    QStringList endings;
    for (const QString& filter : filters) endings.append(endingOf(filter));
    endings.removeDuplicates();
    for (;;) {
        const QString path = chosenFile(dialog);
        const QString chosen = dialog.selectedNameFilter();
        const QString ending = QFileInfo(path).suffix();
        if (path.isEmpty() || endings.contains(ending, Qt::CaseInsensitive)) return {path, chosen};

        const QMimeType kind = QMimeDatabase().mimeTypeForFile(path, QMimeDatabase::MatchExtension);
        if (!kind.isDefault() && !ending.isEmpty() && ending.front().isLetter()) {
            QMessageBox::warning(
                parent, title,
                asRichText(
                    QObject::tr(
                        "%1 is the name of another kind of file (%2), which cannot be written here. End it in .%3.")
                        .arg(QFileInfo(path).fileName(), kind.comment(), endings.join(", ."))));
            continue;
        }
        // The dialog took the dot of a name such as "lecture 3.1" for the start of an ending.
        const QString whole = path + "." + dialog.defaultSuffix();
        const QString question = QObject::tr("%1 exists. Replace it?").arg(QFileInfo(whole).fileName());
        const bool free =
            !QFileInfo::exists(whole) || QMessageBox::question(parent, title, asRichText(question)) == QMessageBox::Yes;
        return {free ? whole : QString(), chosen};
    }
}

void writeTable(const SaveTarget& target, const Study& study, const std::string& csv) {
    if (is_data_of(study, target.path.toStdString())) refuse_overwriting(target.path.toStdString());
    write_file(target.path.toStdString(), (target.filter.endsWith(forExcel) ? "\uFEFF" : "") + csv);
}

QString changedOnDisk(const QString& path) {
    return QObject::tr(
               "%1 has changed on disk since it was opened or saved here. Replacing it loses those changes, and any "
               "results among them.")
        .arg(QFileInfo(path).fileName());
}

Replace askToReplace(QWidget& window, const QString& loss) {
    QMessageBox box(QMessageBox::Warning, QObject::tr("Replace the file?"), asRichText(loss), QMessageBox::Cancel,
                    &window);
    QPushButton* elsewhere = box.addButton(QObject::tr("Save &as…"), QMessageBox::AcceptRole);
    const QPushButton* replace = box.addButton(QObject::tr("&Replace"), QMessageBox::DestructiveRole);
    box.setDefaultButton(elsewhere);
    box.exec();
    return box.clickedButton() == replace     ? Replace::yes
           : box.clickedButton() == elsewhere ? Replace::elsewhere
                                              : Replace::no;
}

QStringList askWhatToOpen(QWidget* parent, const QString& title, const QString& filter, bool several) {
    QFileDialog dialog(parent, title, QSettings().value("folder").toString(), filter + ";;All files (*)");
    dialog.setFileMode(several ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile);
    return chosenFile(dialog).isEmpty() ? QStringList() : dialog.selectedFiles();
}

}  // namespace descent
