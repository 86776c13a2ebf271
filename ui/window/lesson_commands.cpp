#include "ui/window/lesson_commands.hpp"

#include <QFileInfo>
#include <QMessageBox>
#include <QSettings>

#include "core/base/system/files.hpp"
#include "core/io/data_records.hpp"
#include "ui/controls/icons.hpp"
#include "ui/document/catalogue.hpp"
#include "ui/document/file_lock.hpp"
#include "ui/document/file_types.hpp"
#include "ui/document/opening.hpp"
#include "ui/export/export_progress.hpp"
#include "ui/export/figure_files.hpp"
#include "ui/export/web_engine.hpp"
#include "ui/text.hpp"

namespace descent {

namespace {

/// Returns the user's own lessons, as a map from path to title.
QVariantMap ownLessons() {
    return QSettings().value("lessons").toMap();
}

void rememberLesson(const QString& path, const Lesson& lesson) {
    QVariantMap known = ownLessons();
    known[QFileInfo(path).absoluteFilePath()] = qt(plain_title(lesson));
    QSettings().setValue("lessons", known);
}

}  // namespace

LessonCommands::LessonCommands(QWidget& window, Document& document, FileCommands& files, LessonSession& session,
                               Runner& runner)
    : window_(window), document_(document), files_(files), session_(session), runner_(runner) {
    connect(&files, &FileCommands::lessonChosen, this, &LessonCommands::open);
    connect(&session, &LessonSession::previewEnded, this, &LessonCommands::writing);
}

QAction* LessonCommands::add(QMenu* menu, const QString& name, const QString& text, const QString& help,
                             const std::function<void()>& act) {
    auto* made = new QAction(lineIcon(name), text, &window_);
    made->setObjectName(name);
    made->setToolTip(help);
    connect(made, &QAction::triggered, this, [this, act] { files_.attempt(act); });
    if (menu != nullptr) menu->addAction(made);
    return made;
}

LessonEditor* LessonCommands::fill(QMenu& menu) {
    int number = 0;
    for (const std::string& name : lessonNames()) {
        const Lesson lesson = builtInLesson(name);
        add(&menu, "lesson." + qt(name), QString("%1. %2").arg(++number).arg(qt(lesson.title)),
            asRichText(qt(lesson.summary)), [this, lesson] {
                if (files_.mayDiscard()) start(lesson);
            });
    }
    menu.addSeparator();
    QAction* fromFile = add(&menu, "openLesson", tr("From a &file…"),
                            tr("Opens a lesson file, and lists it in this menu from then on"), [this] {
                                const QString filter = tr("Lessons (*%1 *%2)").arg(lessonEnding, plainEnding);
                                for (const QString& path : askWhatToOpen(&window_, tr("Open a lesson"), filter))
                                    open(path);
                            });
    connect(&menu, &QMenu::aboutToShow, this, [this, &menu, fromFile] { listOwnLessons(menu, fromFile); });
    menu.addSeparator();

    LessonEditor::Actions actions;
    actions.add = add(&menu, "addStep", tr("&Add this view as a step"),
                      tr("Adds what the window shows as a new step of the lesson that you are writing"), [this] {
                          draft_.addStep(session_.view());
                          if (!session_.running()) return emit writing();
                          emit files_.succeeded(tr("Added as step %1 of your lesson").arg(draft_.selected() + 1));
                      });
    actions.add->setIconText(tr("Add this view"));
    actions.showView = add(nullptr, "showStep", tr("Show its view"), tr("Opens the step's study in the window"),
                           [this] { showStep(); });
    actions.takeView =
        add(nullptr, "takeView", tr("Use this view"),
            tr("Replaces the step's study by what the window shows now, and keeps the step's text"), [this] {
                if (draft_.step() == nullptr) return;
                draft_.edit(tr("change step's view"), [&](Lesson& lesson) {
                    LessonStep& step = lesson.steps[draft_.selected()];
                    LessonStep view = session_.view();
                    view.study.title = step.study.title;
                    view.study.description = step.study.description;
                    std::tie(step.study, step.inspector, step.large, step.curve) =
                        std::tie(view.study, view.inspector, view.large, view.curve);
                });
            });
    QAction* edit = add(&menu, "editLesson", tr("&Edit this lesson"),
                        tr("Opens the current lesson in the lesson editor"), [this] { editRunning(); });
    add(&menu, "newLesson", tr("Ne&w lesson"), tr("Starts writing a new lesson"), [this] {
        if (!mayDiscard()) return;
        session_.leave();
        draft_.load();
        emit writing();
    });
    QAction* preview = add(nullptr, "preview", tr("Preview"),
                           tr("Runs the lesson from the selected step; Leave returns to the editor"),
                           [this] { session_.preview(draft_.checked(), draft_.selected()); });
    QAction* saveLesson = add(&menu, "saveLesson", tr("&Save your lesson"),
                              tr("Saves your lesson, and lists it in the Lessons menu"), [this] { save(false); });
    saveLesson->setIconText(tr("Save"));
    QAction* saveAs = add(&menu, "saveLessonAs", tr("Save your lesson as…"), tr("Saves your lesson under a new name"),
                          [this] { save(true); });
    QAction* handout =
        add(&menu, "handout", tr("&Handout…"),
            tr("Saves the lesson as a PDF or a web page, with or without its answers"), [this] { askForHandout(); });
    handout->setIconText(tr("Handout…"));
    actions.ofLesson = {preview, saveLesson, handout};

    const auto offer = [=, this] {
        const bool written = draft_.step() != nullptr;
        for (QAction* action : {preview, saveLesson, saveAs}) action->setEnabled(written);
        handout->setEnabled(written || session_.running());
        edit->setEnabled(session_.running());
    };
    connect(&draft_, &LessonDraft::changed, this, offer);
    connect(&session_, &LessonSession::changed, this, offer);
    offer();
    return new LessonEditor(draft_, actions);
}

void LessonCommands::listOwnLessons(QMenu& menu, QAction* before) {
    qDeleteAll(std::exchange(ownLessonActions_, {}));
    const QVariantMap known = ownLessons();
    for (const auto& [path, title] : known.asKeyValueRange()) {
        if (!QFileInfo::exists(path)) continue;
        QAction* item = add(nullptr, "ownLesson", title.toString().simplified().replace('&', "&&"), asRichText(path),
                            [this, file = path] { open(file); });
        menu.insertAction(before, ownLessonActions_.emplace_back(item));
    }
}

void LessonCommands::start(const Lesson& lesson, const QString& path) {
    openedPath_ = path.isEmpty() ? path : QFileInfo(path).absoluteFilePath();
    if (!path.isEmpty()) rememberLesson(path, lesson);
    openedFingerprint_ =
        QFileInfo(path).isFile() ? std::optional(fingerprint_of(read_file(path.toStdString()))) : std::nullopt;
    session_.start(lesson);
}

void LessonCommands::open(const QString& path) {
    files_.attempt([&] {
        const Lesson lesson = openLesson(path.toStdString());
        if (files_.mayDiscard()) start(lesson, path);
    });
}

bool LessonCommands::restore(const QString& path) {
    if (!QFileInfo::exists(path)) return true;
    Lesson kept;
    if (!files_.attempt([&] { kept = openLesson(path.toStdString()); }) || !mayDiscard()) return false;
    draft_.load();
    draft_.edit(tr("restore lesson"), [&](Lesson& lesson) { lesson = kept; });
    draft_.select(0);
    emit writing();
    return true;
}

void LessonCommands::editRunning() {
    if (!session_.running()) return;
    const Lesson lesson = *session_.lesson();
    const int step = session_.stepNumber();
    // If the editor has unsaved changes to the same file, they are newer than the running lesson, and are kept.
    const bool newer = draft_.modified();
    const auto drafted = [&] {
        return session_.previewing() || (newer && !openedPath_.isEmpty() && draft_.path() == openedPath_);
    };
    if (!drafted() && !mayDiscard()) return;
    if (!drafted()) {
        draft_.load(lesson, openedPath_);
        draftFingerprint_ = openedFingerprint_;
    }
    draft_.select(step);
    session_.leave();
    emit writing();
}

void LessonCommands::showStep() {
    if (draft_.step() == nullptr) return;
    // The present study can be replaced without asking if some step of the lesson holds it.
    const auto holdsIt = [&](const LessonStep& step) {
        StudyContents held = step.study;
        std::tie(held.title, held.description) = std::tie(document_.study().title, document_.study().description);
        return held == document_.study().contents();
    };
    if (std::ranges::none_of(draft_.lesson().steps, holdsIt) && !files_.mayDiscard()) return;
    document_.load({shown_study(draft_.lesson(), *draft_.step())});
    session_.arrangeViewsFor(*draft_.step());
    emit writing();
}

bool LessonCommands::saveTo(const QString& path) {
    auto answer = Replace::yes;
    const bool saved = files_.attempt([&] {
        const std::string text = lesson_text(draft_.lesson(), path.toStdString());
        read_lesson(text);  // Throws for an invalid lesson, which must not replace a file that can be opened.
        for (const LessonStep& step : draft_.lesson().steps) {
            if (is_data_of(step.study, path.toStdString())) refuse_overwriting(path.toStdString());
        }
        FileLock lock(path.toStdString());
        if (same_file(path.toStdString(), draft_.path().toStdString()) && lock.fingerprint() &&
            lock.fingerprint() != draftFingerprint_)
            answer = askToReplace(window_, changedOnDisk(path));
        if (answer != Replace::yes) return;
        draftFingerprint_ = lock.write(text);
        draft_.markSaved(path);
        rememberLesson(path, draft_.lesson());
        emit files_.succeeded(tr("Saved the lesson as %1; it is in the Lessons menu").arg(QFileInfo(path).fileName()));
    });
    return answer == Replace::yes ? saved : answer == Replace::elsewhere && save(true);
}

bool LessonCommands::save(bool ask) {
    if (!files_.attempt([&] { (void)draft_.checked(); })) return false;
    const QString path =
        ask || draft_.path().isEmpty()
            ? askWhereToSave(&window_, tr("Save the lesson"), "lesson", saveFilters(tr("Lesson"), lessonEnding)).path
            : draft_.path();
    return !path.isEmpty() && saveTo(path);
}

bool LessonCommands::mayDiscard() {
    if (!draft_.modified()) return true;
    const auto answer =
        QMessageBox::question(&window_, tr("Unsaved lesson"), tr("Save the lesson that you are writing?"),
                              QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(false));
}

void LessonCommands::askForHandout() {
    // The first is the default, so that answers go out only if they are asked for.
    const QStringList filters = {tr("Web page, without the answers (*.html)"),
                                 tr("Web page, with the answers (*.html)"), tr("PDF, without the answers (*.pdf)"),
                                 tr("PDF, with the answers (*.pdf)")};
    const SaveTarget target = askWhereToSave(&window_, tr("Save a handout"), "handout.html", filters);
    if (!target.path.isEmpty())
        writeHandoutTo(target.path, filters.indexOf(target.filter) % 2 == 1 ? Answers::given : Answers::withheld);
}

void LessonCommands::writeHandoutTo(const QString& path, Answers answers) {
    files_.attempt([&] {
        const Lesson lesson = session_.running() ? *session_.lesson() : draft_.checked();
        const bool page = isWebPage(path.toStdString());
        HandoutOptions options{answers};
        if (page &&
            std::ranges::any_of(lesson.steps,
                                [](const LessonStep& step) { return !data_files_of(step.study).empty(); }) &&
            QMessageBox::question(
                &window_, tr("Save a handout"),
                tr("Put the data files in the page? Anyone who gets the page then has your complete data. "
                   "Without the files, readers must drop their own copies on the page."),
                QMessageBox::Yes | QMessageBox::No, QMessageBox::No) == QMessageBox::Yes)
            options.data = PageData::included;
        withProgress(&window_, tr("Computing and drawing every step…"), [&](const ReportProgress& progress) {
            writeHandout(lesson, options, path.toStdString(), runner_, progress);
        });
        const QString note = page ? missingEngineNote() : QString();
        const QString saved =
            answers == Answers::given ? tr("Saved %1, with the answers") : tr("Saved %1, without the answers");
        emit files_.succeeded(saved.arg(QFileInfo(path).fileName()) + (note.isEmpty() ? "" : ". " + note));
    });
}

}  // namespace descent
