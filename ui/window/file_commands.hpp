// Opening, saving and exporting, with the prompts that keep work from being lost.
#pragma once

#include <QWidget>

#include "ui/controls/file_prompts.hpp"
#include "ui/document/computation.hpp"

namespace descent {

class FileCommands : public QObject {
    Q_OBJECT
public:
    FileCommands(QWidget& window, Document& document, Computation& computation);

    /// Starts a new study: the first preset without its title and description.
    void startNew();
    void open();
    /// Opens a preset, a study file or an exported figure. For a data file or a lesson, it emits dataChosen or
    /// lessonChosen.
    void openPath(const QString& path);
    /// Asks for a study, and adds its plots as further rows of the figure.
    void chooseStudyBelow();
    void addStudyBelow(const QString& path);
    /// Opens a recovery file as an unsaved study. Returns false if that fails or the user cancels.
    bool restore(const QString& path);
    bool save();
    bool saveAs();
    bool saveTo(const QString& path);
    void exportRuns();
    bool exportRunsTo(const SaveTarget& target);
    void exportPng();
    /// Returns whether the results belong to the document's study. If not, `failed` is emitted with the reason.
    bool mayExport();

    /// Offers to save any unsaved changes or results. Returns whether the study may be replaced: false if the user
    /// cancels.
    bool mayDiscard();
    /// While this is on, as during a lesson, changes are discarded without asking.
    void setDisposable(bool disposable) { disposable_ = disposable; }
    /// mayDiscard asks about unsaved results only if computing them took longer than this.
    void askAboutResultsAfter(double seconds) { secondsWorthAsking_ = seconds; }
    /// Runs the action and returns whether it succeeded. If it throws an error, `failed` is emitted with the message.
    bool attempt(const std::function<void()>& action);
    static QStringList recentFiles();
    static void remember(const QString& path);
    /// Returns the path that Save may write to after this file was opened. It is empty for a figure, which Save must
    /// not replace.
    static QString savePathFor(const QString& opened);

signals:
    void failed(const QString& reason);
    void succeeded(const QString& what);
    /// Emitted just before a study that the user has opened replaces the present one.
    void opening();
    /// Emitted before mayDiscard looks for unsaved changes, so that a lesson's preview can bring the user's study back.
    void aboutToDiscard();
    /// The file that was to be opened holds data or a lesson, and not a study.
    void dataChosen(const QStringList& paths);
    void lessonChosen(const QString& path);

private:
    QWidget& window_;
    Document& document_;
    Computation& computation_;
    bool disposable_ = false;
    double secondsWorthAsking_ = 30;
};

inline const char* const outdatedNotice =
    "The saved results come from an incompatible version of Descent Lab, so they are being computed again.";

}  // namespace descent
