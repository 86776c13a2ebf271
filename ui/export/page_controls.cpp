#include "ui/export/page_controls.hpp"

#include <QCheckBox>

#include "core/io/data_records.hpp"
#include "core/plot/page/page_sizes.hpp"
#include "core/views/inspector/run_view.hpp"

namespace descent {

void addPageSize(QFormLayout& form, Document& document, const std::function<Figure()>& figure, Refreshers& refreshers) {
    const QString step = QObject::tr("change figure size");
    const auto resize = [figure](Study& study, const std::string& key) {
        study.view.page = sized_page(key, study.view.page, figure());
    };
    auto* named = new ChoiceBox(page_sizes(), document.editor(step, resize));
    named->setPlaceholderText(QObject::tr("Your own"));
    addDescribed(form, named, "export.size", QObject::tr("Size"),
                 QObject::tr("Common figure sizes. Each sets the width, a suitable font size, and a height that fits "
                             "the rows of plots."));
    refreshers.emplace_back([=, &document] {
        const Page& page = document.study().view.page;
        const Figure shown = figure();
        const auto same = std::ranges::find_if(
            page_sizes(), [&](const Choice& size) { return sized_page(size.key, page, shown) == page; });
        named->showKey(same == page_sizes().end() ? "" : same->key);
    });
    const auto number = [&](const char* key, const QString& name, double Page::* member) {
        const auto set = [=](Study& study, const std::string& text) {
            study.view.page.*member = numberFrom(text, key);
        };
        auto* field = new Field(document.editor(step, set));
        describe(field, QString("export.") + key, name,
                 QObject::tr("Applies to the exported figure, whatever the size of the window."));
        refreshers.emplace_back([=, &document] { field->showValue(number_text(document.study().view.page.*member)); });
        return field;
    };
    form.addRow(QString(), rowOf({number("width_mm", QObject::tr("Width in mm"), &Page::width_mm), new QLabel("×"),
                                  number("height_mm", QObject::tr("Height in mm"), &Page::height_mm),
                                  new QLabel(QObject::tr("mm"))}));
    form.addRow(QString(),
                rowOf({number("font_pt", QObject::tr("Font size in points"), &Page::font_pt),
                       new QLabel(QObject::tr("pt font")),
                       number("dpi", QObject::tr("Resolution of a PNG"), &Page::dpi), new QLabel(QObject::tr("dpi"))}));
}

void addPageLook(QFormLayout& form, Document& document, const QString& prefix, Refreshers& refreshers) {
    const auto choice = [&](const char* key, const QString& name, const QString& help,
                            const std::vector<Choice>& choices, std::string Page::* member) {
        const auto set = [member](Study& study, const std::string& chosen) { study.view.page.*member = chosen; };
        auto* box = new ChoiceBox(choices, document.editor(QObject::tr("change page"), set));
        describe(box, prefix + key, name, help);
        refreshers.emplace_back([=, &document] { box->showKey(document.study().view.page.*member); });
        return box;
    };
    form.addRow(
        QObject::tr("Page"),
        rowOf({choice("theme", QObject::tr("Page"),
                      QObject::tr("The figure's background. A GIF or an MP4 cannot be transparent, and gets a light "
                                  "background instead."),
                      page_themes, &Page::theme),
               choice("font", QObject::tr("Font"),
                      QObject::tr("The figure's font. A .tex export uses the font of your LaTeX document instead."),
                      page_fonts, &Page::font)}));
}

void addAnimation(QFormLayout& form, Document& document, Refreshers& refreshers, const std::function<bool()>& applies) {
    const QString step = QObject::tr("change animation");
    std::vector<Choice> motions = {
        {"", "The cursor", "The cursor moves along the sweep, and the fit at each point is shown."}};
    for (const InspectorView& view : inspector_views()) {
        if (view.replays) motions.push_back({view.key, view.name, view.help});
    }
    const auto setMotion = [](Study& study, const std::string& key) { study.view.animation.replay = key; };
    auto* motion = new ChoiceBox(motions, document.editor(step, setMotion));
    describe(motion, "export.replay", QObject::tr("What moves"),
             QObject::tr("What a GIF, an MP4 or a web page animates: the cursor along the sweep, or the training of "
                         "the fit at the cursor."));
    const auto setCurve = [](Study& study, const std::string& key) { study.view.animation.curve = std::stoi(key); };
    auto* curve = new ChoiceBox({}, document.editor(step, setCurve));
    describe(curve, "export.curve", QObject::tr("Whose fit"), QObject::tr("The curve whose fit an animation shows."));
    const auto setRun = [](Study& study, const std::string& text) {
        study.view.animation.run = wholeFrom(text, "run");
    };
    auto* run = new Field(document.editor(step, setRun), 2);
    describe(run, "export.run", QObject::tr("Run"),
             QObject::tr("The run whose fit an animation shows, counting from 0."));
    form.addRow(QObject::tr("Animate"), motion);
    QLayout* whose = rowOf({curve, new QLabel(QObject::tr("run")), run});
    form.addRow(QObject::tr("Fit of"), whose);
    auto* rows = new QCheckBox(QObject::tr("Show rows of the data"));
    describe(rows, "export.dataRows", rows->text(),
             QObject::tr("The animated fit shows individual rows of your data. To keep them private, it is left out "
                         "unless you tick this."));
    QObject::connect(rows, &QCheckBox::clicked, rows, [step, &document](bool on) {
        document.edit(step, [&](Study& study) { study.view.animation.data_rows = on; });
    });
    form.addRow(QString(), rows);
    curve->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    refreshers.emplace_back([=, &document, &form] {
        const Study& study = document.study();
        rows->setChecked(study.view.animation.data_rows);
        form.setRowVisible(motion, applies());
        form.setRowVisible(whose, applies());
        form.setRowVisible(rows, applies() && !data_files_of(study).empty());
        std::vector<Choice> curves;
        const std::vector<std::string> labels = study.labels();
        for (std::size_t k = 0; k < labels.size(); ++k) {
            if (!study.curves[k].hidden) curves.push_back({std::to_string(k), labels[k], ""});
        }
        curve->setChoices(curves);
        curve->showKey(std::to_string(study.view.animation.curve));
        if (curve->currentIndex() < 0) curve->setCurrentIndex(0);
        motion->showKey(study.view.animation.replay);
        run->showValue(std::to_string(std::min(study.view.animation.run, study.runs - 1)));
    });
}

}  // namespace descent
