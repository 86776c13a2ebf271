"""Workbooks, .npz and LIBSVM files, as other programs write them, against the same table as CSV."""
import json
import re
import unittest
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import xlsxwriter
from sklearn.datasets import dump_svmlight_file

from program import ProgramTest

RANDOM = np.random.default_rng(4)
X = RANDOM.normal(size=(40, 5)).round(3) * (RANDOM.random((40, 5)) < 0.6)
Y = (X[:, 0] - X[:, 3] + RANDOM.normal(size=40)).round(3)
HOUSES = pd.DataFrame({"sold": pd.date_range("2021-03-01", periods=40, freq="9D"), "area": (X[:, 0] + 9).round(3),
                       "town": RANDOM.choice(['Ås, "old"', "Köln & <Bonn>", "新宿"], 40),
                       "rooms": RANDOM.integers(1, 9, 40), "garden": X[:, 1] > 0,
                       "tax": np.where(X[:, 2] > 1, np.nan, X[:, 2] / 8)})
HOUSES["twice"] = HOUSES.rooms * 2
HOUSES["price"] = Y


class FormatTest(ProgramTest):
    def result(self, name, *more):
        """All that is learned from the file."""
        words = [f"--set=data={name}", "--set=model=linear", "--set=ridge=0.1", "--set=n=25", *more]
        found = json.loads(self.call("analyze", *words).stdout)
        return [found[key] for key in ("rows", "d", "null_risk", "task")], self.runs(*words)

    def refused(self, name, *more):
        return self.call("analyze", f"--set=data={name}", *more, status=2).stderr

    def rewritten(self, name, change):
        """A copy of a zip archive, in which change(name, text) has replaced each file."""
        with zipfile.ZipFile(self.dir / name) as old, zipfile.ZipFile(self.dir / ("new-" + name), "w") as new:
            for part in old.namelist():
                new.writestr(part, change(part, old.read(part).decode()))
        return "new-" + name


class Workbooks(FormatTest):
    def setUp(self):
        super().setUp()
        HOUSES.to_csv(self.dir / "houses.csv", index=False)
        self.expected = self.result("houses.csv")
        self.assertEqual(self.expected[0][:2], [40, 9])

    def report(self, name, stores_values):
        """A sheet as people lay one out. XlsxWriter writes the same XML as Excel does."""
        with xlsxwriter.Workbook(self.dir / name) as book:
            hidden = book.add_worksheet("Lists")
            sheet = book.add_worksheet("Sales 2021")
            sheet.activate()
            hidden.hide()
            book.add_worksheet("Notes").write(0, 0, "From the land registry")
            bold = book.add_format({"bold": True})
            styles = {"sold": book.add_format({"num_format": "d mmm yyyy"}), "tax": book.add_format({"num_format": 10}),
                      "area": book.add_format({"num_format": '0.0 "m²"'}),
                      "price": book.add_format({"num_format": "[$€-407] #,##0.00;[Red]-#,##0.00"})}
            sheet.merge_range("B1:F1", "House sales in 2021", bold)
            sheet.write_row("B3", HOUSES.columns, bold)
            sheet.write_rich_string("C3", "ar", bold, "ea")
            for k, house in HOUSES.iterrows():
                row = 3 + k + k // 15
                for column, (key, value) in enumerate(house.items(), 1):
                    if key == "twice":
                        sheet.write_formula(row, column, f"=2*E{row + 1}", None, value if stores_values else 0)
                    elif pd.isna(value):
                        sheet.write_formula(row, column, "=NA()", None, "#N/A" if stores_values else 0)
                    else:
                        sheet.write(row, column, value, styles.get(key))
            sheet.write_blank("M90", None, bold)
        return name

    def test_as_pandas_writes_them(self):
        for engine in ("openpyxl", "xlsxwriter"):
            for options in ({"index": False}, {}, {"index": False, "startrow": 3, "startcol": 2}):
                HOUSES.to_excel(self.dir / "houses.xlsx", engine=engine, **options)
                self.assertEqual(self.result("houses.xlsx"), self.expected, (engine, options))
        self.assertEqual(self.result("houses.xlsx", "--set=decimal=comma"), self.expected)

    def test_with_a_title_dates_formulas_and_empty_rows(self):
        self.assertEqual(self.result(self.report("report.xlsx", True)), self.expected)
        found = json.loads(self.call("analyze", "--set=data=report.xlsx").stdout)
        self.assertEqual(found["ignored_columns"], ["sold"])
        self.assertIn("read only its sheet 'Sales 2021'", found["notes"][0])

    def test_as_libreoffice_writes_them(self):
        self.env["HOME"] = str(self.dir)
        self.report("report.xlsx", False)
        self.assertIn("formulas have not been computed", self.refused("report.xlsx"))
        openpyxl.load_workbook(self.dir / "report.xlsx").save(self.dir / "report.xlsx")
        self.assertIn("formulas have not been computed", self.refused("report.xlsx"))
        for ending in ("xlsx", "ods"):
            self.call("--headless", "--convert-to", ending, "--outdir", "saved", "report.xlsx", program="soffice")
        self.assertEqual(self.result("saved/report.xlsx"), self.expected)
        self.assertIn("save the table as .xlsx or CSV", self.refused("saved/report.ods"))

    def test_with_prefixes_and_without_the_places_of_cells(self):
        def change(name, text):
            text = re.sub(r"<(/?)(?=\w)", r"<\1x:", text).replace('xmlns="', 'xmlns:x="')
            return re.sub(r' r="[A-Z]*\d+"', "", text) if "sheet1" in name else text

        HOUSES.fillna("NA").to_excel(self.dir / "houses.xlsx", index=False, engine="xlsxwriter")
        self.assertEqual(self.result(self.rewritten("houses.xlsx", change)), self.expected)

    def test_with_merged_cells(self):
        table = HOUSES.sort_values("town").set_index(["town", "rooms"])
        table.to_csv(self.dir / "grouped.csv")
        table.to_excel(self.dir / "grouped.xlsx")
        self.assertEqual(self.result("grouped.xlsx"), self.result("grouped.csv"))

    def test_with_notes_beside_the_table(self):
        for cells in (["I4"], ["K1", "K2", "AB7"]):
            HOUSES.to_excel(self.dir / "houses.xlsx", index=False)
            book = openpyxl.load_workbook(self.dir / "houses.xlsx")
            for cell in cells:
                book.active[cell] = "checked"
            book.save(self.dir / "houses.xlsx")
            self.assertEqual(self.result("houses.xlsx"), self.expected, cells)
        HOUSES.assign(**{"": ["checked"] + 39 * [""]}).to_csv(self.dir / "noted.csv", index=False)
        self.assertEqual(self.result("noted.csv"), self.expected)

    def test_a_sheet_can_be_named(self):
        with pd.ExcelWriter(self.dir / "book.xlsx") as book:
            pd.DataFrame(columns=["About"]).to_excel(book, sheet_name="Read me", index=False)
            HOUSES.to_excel(book, sheet_name="Houses", index=False)
            HOUSES[:9].assign(area=3.5).to_excel(book, sheet_name="Later", index=False)
        self.assertRegex(self.refused("book.xlsx"), "in its sheet 'Read me'.*sheets are 'Read me', 'Houses' and")
        self.assertIn("no sheet 'Flats'", self.refused("book.xlsx", "--set=sheet=Flats"))
        for sheet in ("houses", "2"):
            self.assertEqual(self.result("book.xlsx", f"--set=sheet={sheet}"), self.expected)
        found = self.call("analyze", *(f"--set={item}" for item in (
            "data=book.xlsx", "sheet=Houses", "test_data=book.xlsx", "test_sheet=Later")))
        self.assertEqual(json.loads(found.stdout)["test_rows"], 9)

    def test_damaged_and_swelling_ones_are_refused(self):
        HOUSES.to_excel(self.dir / "houses.xlsx", index=False, engine="xlsxwriter")
        for change in (lambda text: text[:-30], lambda text: text.replace('t="s"><v>', 't="s"><v>99'),
                       lambda text: text.replace('<row r="9"', '<row r="4000000000"')):
            self.assertIn("damaged", self.refused(self.rewritten(
                "houses.xlsx", lambda name, text: change(text) if "sheet1" in name else text)))
        whole = (self.dir / "houses.xlsx").read_bytes()
        (self.dir / "short.xlsx").write_bytes(whole[:-200])
        self.assertIn("cut short", self.refused("short.xlsx"))
        # The directory at the end states each file's size 22 bytes before its name.
        place = whole.rindex(b"xl/worksheets/sheet1.xml") - 22
        for size, message in ((2 ** 31, "limit of 1024 MiB"), (100, "damaged")):
            (self.dir / "size.xlsx").write_bytes(whole[:place] + size.to_bytes(4, "little") + whole[place + 4:])
            self.assertIn(message, self.refused("size.xlsx"))


class ArraysAndSparseText(FormatTest):
    def setUp(self):
        super().setUp()
        np.savetxt(self.dir / "plain.csv", np.column_stack([X, Y]), delimiter=",")
        self.expected = self.result("plain.csv")

    def test_npz(self):
        for save, arrays in [(np.savez, {"X": X, "y": Y}), (np.savez_compressed, {"y": Y[:, None], "X": X}),
                             (np.savez, {"all": np.column_stack([X, Y])}),
                             (np.savez, {"price": Y, "a": np.asfortranarray(X[:, :3]), "b": X[:, 3:], "seed": 4}),
                             (np.savez, {"data": X, "target": Y, "feature_names": list("abcde")}),
                             (np.savez, {"X": X, "y": Y, "X_test": -X, "y_test": -Y, "is_train": Y > 0}),
                             (np.savez, {"Xte": -X, "yte": Y, "Xtr": X, "ytr": Y}),
                             (np.savez, {"features": X[:, :4], "y_true": Y, "strain": X[:, 4]}),
                             (np.savez, {"x_test": -X, "y_test": Y, "x_train": X, "y_train": Y})]:
            save(self.dir / "arrays.npz", **arrays)
            self.assertEqual(self.result("arrays.npz"), self.expected, list(arrays))

    def test_npz_that_is_no_table(self):
        for arrays, message in [({"X": X, "y": Y[:30]}, "'X' has 40 rows, but 'y' has 30"),
                                ({"X": X, "y": np.eye(4)[np.arange(40) % 4]}, "its target 'y' has 4 columns"),
                                ({"X": X, "y": np.array([{}] * 40)}, "in 'y', it holds pickled objects"),
                                ({"seed": 3}, "no array of rows")]:
            np.savez(self.dir / "arrays.npz", **arrays)
            self.assertIn(message, self.refused("arrays.npz"))

    def test_npz_of_images_has_classes(self):
        np.savez(self.dir / "images.npz", images=RANDOM.integers(0, 255, (40, 4, 6), np.uint8),
                 labels=np.arange(40) % 3)
        self.assertIn("40 images of 24 inputs, to predict 'labels': 3 classes",
                      self.call("analyze", "--set=data=images.npz").stdout)

    def test_libsvm(self):
        for options in ({"zero_based": False}, {"comment": "Two\nlines"}, {"query_id": np.arange(40) // 7}):
            dump_svmlight_file(X, Y, str(self.dir / "sparse.txt"), **options)
            self.assertEqual(self.result("sparse.txt"), self.expected, options)
        text = (self.dir / "sparse.txt").read_text()
        (self.dir / "sparse.txt").write_bytes(("\ufeff" + text.replace("\n", " # note\r\n\r\n")).encode())
        self.assertEqual(self.result("sparse.txt"), self.expected)
        for line, message in (("1 2:x", "line 41 is not in LIBSVM's format"), ("1 2:1 2:3", "each index once"),
                              ("1 3000000:1", "the limit is 100000 columns")):
            (self.dir / "sparse.txt").write_text(text + line)
            self.assertIn(message, self.refused("sparse.txt"))

    def test_a_sparse_test_set_may_lack_its_last_columns(self):
        test = X[:10] * [1, 2, 3, 0, 0]
        np.savetxt(self.dir / "test.csv", np.column_stack([test, Y[:10]]), delimiter=",")
        dump_svmlight_file(X, Y, str(self.dir / "train.svm"), zero_based=False)
        dump_svmlight_file(test, Y[:10], str(self.dir / "test.svm"), zero_based=False)
        self.assertEqual(self.result("train.svm", "--set=test_data=test.svm"),
                         self.result("plain.csv", "--set=test_data=test.csv"))
        dump_svmlight_file(X, Y, str(self.dir / "test.svm"), zero_based=True)
        self.assertIn("from 0 in one file", self.refused("train.svm", "--set=test_data=test.svm"))


if __name__ == "__main__":
    unittest.main()
