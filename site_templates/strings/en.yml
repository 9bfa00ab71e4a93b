# The words of the interface. {name} stands for a value that is filled in.
language: English
untitled: Lessons
skip: Skip to main content
site_navigation: Site
unit: Unit {number}
prerequisites: Good to know first
course: Course
cover_link: Explore this picture
unit_list: All units
sections: Sections
contents: In this unit
previous: Previous
next: Next
neighbours: Neighbouring units
close: Close
read_in_language: Read this course in {language}
start: Start here
ending: That is the end of the course
ending_link: Back to all units
live_continue: Continue
live_unfinished: Still to finish
live_draft: Draft
live_term_source: Where it is introduced
licences: Licences
download_site: Download for offline use (zip)
incomplete: >-
  Some of this page's files did not load. If you opened it inside a zip file, extract the whole zip
  first, then open index.html. Otherwise the site may have been updated, so reload the page.
footnote_back: Back to the text
task_done: Done
task_open: Not done
embed: Content from another site
embed_from: Select to load it from {site}

theorem: Theorem
lemma: Lemma
proposition: Proposition
corollary: Corollary
definition: Definition
example: Example
exercise: Exercise
proof: Proof
solution: Solution
note: Note
tip: Tip
important: Important
warning: Warning
caution: Caution
figure: Figure
algorithm: Algorithm
assumption: Assumption
axiom: Axiom
conjecture: Conjecture
criterion: Criterion
notation: Notation
observation: Observation
property: Property
remark: Remark
aside_hint: Hint
aside_attention: Attention
aside_danger: Danger
aside_error: Error
aside_seealso: See also
solution_to: Solution to {exercise}
dropdown: Details
numbered_table: Table
numbered_listing: Listing
equation: Equation
references: References
two_authors: '{first} and {second}'
many_authors: '{first} et al.'
unreadable: This page is empty, since its notebook could not be read.
undated: n.d.

steps: Steps
step: Step {number}
step_previous: Back
step_next: Next

experiment: Experiment
try: Predict, then try
try_button: Try it
outcome: What happens
settings: Settings
slider: slider
seed: Seed
new_sample: New sample
reset: Reset
stop: Stop
retry: Try again
reload: Reload the page
fixed_notice: You changed a value that should be fixed before the sample is seen.
download_csv: Download CSV
copy_link: Copy link
source: Python source
scripts_off: These are the results at the default settings. Changing them needs JavaScript.
live_precomputed: Precomputed result. Change a setting to run Python.
live_download: Loading Python (1 of 3)…
live_interpreter: Starting Python (2 of 3)…
live_libraries: Loading numpy (3 of 3)…
live_extras: Loading more of the Python library…
live_packages: Loading {names}…
live_data: Loading the lesson's data…
live_downloaded: '{stage} {loaded} of {total} MB'
live_running: Running…
live_ready: Computed by Python in your browser.
live_outdated: The results shown are for earlier settings.
live_invalid: Correct the marked setting.
live_range: Enter a number from {low} to {high}.
live_whole_range: Enter a whole number from {low} to {high}.
live_bad_link: The link had an invalid value for this setting, so the default is used.
live_copied: Link copied.
live_not_copied: The link could not be copied. Copy it from the address bar.
live_not_shared: Nothing was copied or downloaded. Correct the marked setting first.
live_no_results: There are no results for these settings to download.
live_exception: 'Python reported an error: {message}.'
live_too_old: >-
  This browser is too old to run Python. It needs Chrome or Edge 112, Firefox 114 or Safari 16.4,
  or newer.
live_no_webassembly: Python needs WebAssembly, which is switched off or missing in this browser.
live_missing: >-
  Python's files could not be loaded. Check your connection. If you opened the page from a folder,
  check that the folder is complete. If the site has been updated, reload the page.
live_damaged: Python's files are damaged or incomplete. Try again, or download a new copy of the site.
live_crashed: Python stopped unexpectedly, perhaps for lack of memory.
live_stopped: Stopped.
lecture: Lecture view
lecture_keys: → or Page Down goes on. ← or Page Up goes back.
lecture_leave: Leave lecture view (Esc)
live_copied_in_part: Link copied. It leaves out any file or very long text that you entered.
input_play: 'Play: {name}'
input_pause: 'Pause: {name}'
input_text_long: Enter at most {most} characters.
input_file_choose: Choose a file
input_file_paste: Or drop a file or paste its text here
input_file_private: The file stays in your browser.
input_file_example: 'Example: {name}'
input_file_remove: Remove
input_file_large: Choose a file of at most {megabytes} MB.
input_file_unreadable: That file could not be read.
input_confirm: I have checked this, and confirm it
input_confirm_all: Tick all
input_confirm_none: Tick none
input_points_add: Add a point
input_points_remove: Remove one
input_points_hint: Drag the points, or tap the chart to add one.
input_points_keys: The arrow keys move it, further with Shift. Delete removes it.
input_points_invalid: Enter {least} to {most} pairs “x, y”, with x from {left} to {right} and y from {bottom} to {top}.
input_run_run: Run
input_run_pause: Pause
input_run_resume: Resume
input_run_stop: Stop
input_run_progress: Progress of the run
input_run_paused: Paused.
input_run_precomputed: Precomputed result. Press Run to compute it in your browser.
input_run_waiting: Press Run to use these settings.

chart_data: Chart data
chart_download: Download SVG
chart_bars: Bar chart
chart_stacked: Stacked bar chart
chart_lines: Line chart
chart_scatter: Scatter plot
chart_histogram: Histogram
chart_axes: '{y} against {x}'
chart_extent: '{name}: from {low} to {high}'
chart_rows: The first {shown} of {total} rows
chart_count: Count
csv_setting: Setting
csv_result: Result
csv_value: Value

plot_heatmap: Heatmap
plot_contours: Contour plot
plot_band: Band
plot_error_bars: Error bars
plot_arrows: Arrows
plot_trail: Path
plot_labels: Labels
plot_images: Images
plot_matplotlib: Plot
plot_extremes: Lowest at {low}, highest at {high}
plot_levels: Lines at {levels}
plot_sample: '{shown} of {total} values, evenly spread'
plot_low: Low
plot_high: High
plot_length: length
plot_pixels: Pixels

question: Question
choose_all: Choose all that apply.
your_answer: Your answer
check: Check
answer_again: Clear my answer
explanations: Answer and explanation
answer: Answer
answers: Answers
right_option: Right
wrong_option: Wrong
live_correct: Correct.
live_incorrect: Not quite.
live_incomplete: Not quite. What you chose is right, but there is more.
live_choose: Choose an answer first.
live_number: Enter a number, such as 0.25.
live_write: Write an answer first.
point: '{points} point'
points: '{points} points'
live_attempts_left: 'Attempts left: {left} of {limit}'
live_no_attempts: No attempts left
save_answer: Save answer
live_answer_saved: Saved. You can still change it.
another_one: Practise on another one
back_to_mine: Back to mine
practice: Practice, which does not count
lms_unsaved: Your answers are not reaching the course site. Open this lesson again from the course site.
live_lms_unsaved: Your answers are not reaching the course site. Save your work as a file, and then open this lesson again from the course site.
live_lms_review: The course site has opened this lesson for review only. What you do now is not recorded there, and stays in this browser.
live_lms_too_long: The course site cannot keep all of your code and writing. The rest stays in this browser. Save your work as a file before you leave.
live_lms_elsewhere: Some of your work did not fit in the course site. It is on the computer where you wrote it, or in the file that you saved.
live_lms_finish: You have answered everything. You can go on improving your answers, or finish.
live_lms_confirm_finish: After you finish, the course site may record no further work. Finish now?
live_lms_do_save: Save the file to hand in
live_lms_do_open: Open a saved file
live_lms_do_finish: Finish
live_import_nameless: This file has no name on it. Is it by {name}? Choose OK to combine it with that student's work, or Cancel to keep it separate.
live_import_both_nameless: Neither this file nor the work in this browser has a name on it. Are they by the same person? Choose OK to combine them, or Cancel to import nothing.
live_import_whose: This browser holds work with no name on it. Is that work also by {name}? Choose OK to combine it with the file, or Cancel to keep it separate.
live_lms_recheck: You have changed code since an exercise was checked. Check it again, or its points do not count.
live_unchecked: You have changed an answer without checking it, so the file does not have that change. Check the answer, and save the file again.
live_import_others: Not imported. That file belongs to another student.
written_help: 'You can use Markdown, and formulas between dollar signs, as in $x^2$.'
written_preview: Preview
due: 'Due:'
overdue: That time has passed, so work handed in now is marked as late.
who: Who is working?
who_begin: Work under this name
who_own_computer: This is my own computer, so do not ask again
live_working_as: Working as {name}.
live_working_nameless: Do you share this computer?
live_not_you: Not you?
live_give_name: Say who is working
live_work_of: The work in this browser is by {name}. If you are someone else, enter your name, and your work is kept apart.
live_work_of_nobody: This browser holds work with no name on it. If it is not yours, enter your name, and your work is kept apart.
live_i_am: I am {name}
live_it_is_mine: It is mine
live_later: Not now
live_rename: It is my work. Correct my name to {name}
live_nameless_work: Open earlier work with no name
marked_points: 'Points: {points} of {possible}'
marked_blank: Not answered
marked_pending: Not marked yet
marked_so_far: Some of it is not marked yet.
marked_late: Handed in late, by {time}.
marked_check: Check {number}
marked_other_work: Your other code
hand_in: Hand in
hand_in_help: Save your answers and code as one file, and give that file to your teacher. This page sends nothing.
hand_in_checks: Your code is checked when it is marked.
student_name: Name
student_number: Student ID, if you have one
hand_in_save: Save the file to hand in
hand_in_count: '{done} of {total} answered'
hand_in_nameless: Enter your name first.
hand_in_saved: Look for {file} among your downloads. If you change an answer, save the file again.

mark_learned: I have learned this unit
mark_kept: Your answers and this mark are kept only in this browser.
offline: Read offline
offline_help: Keep the whole course in this browser, and it works without a network, Python included. You can also add it to your home screen from the browser's menu.
offline_keep: Keep this course offline ({size})
offline_cancel: Cancel the download
offline_remove: Remove the offline copy ({size})
offline_discard: Remove what was downloaded
offline_keeping: Downloading the course…
offline_progress: '{done} of {size}'
offline_kept: The course is kept in this browser. It updates itself when you open it with a network.
offline_removed: The offline copy is removed. Your progress is still here.
offline_interrupted: The download was interrupted, so the course is not kept yet. Try again to continue it.
offline_incomplete: Some of the site's files are missing or are being replaced, so the course is not kept yet. Try again later.
offline_full: There is not enough space on this device, so the course is not kept.
offline_refused: This browser or this site does not allow keeping the course.
live_kept_unreachable: This is your offline copy from {date}.
live_kept_updating: This is your offline copy from {date}. A newer version is downloading.
live_kept_failed: A newer version could not be downloaded. This is your offline copy from {date}, which is still whole.
live_kept_full: There is not enough space for the newer version. This is your offline copy from {date}, which is still whole.
live_kept_outdated: A newer version of this course is ready.
live_kept_retry: Try again
live_kept_reload: Reload
live_kept_close: Close
progress: Your progress
progress_help: Progress is kept only in this browser. To move it to another browser, export it here and import the file there.
export: Export progress
import: Import progress
live_learned: Learned
live_score: '{right} of {total} right'
live_tally: '{learned} of {total} units learned'
live_not_saved: That was not saved. This browser's storage is blocked or full.
live_unreadable: Some saved progress is damaged and was skipped.
live_imported: Imported. {count} new or newer entries were added.
live_import_large: Not imported. That file is too large to be a progress file.
live_import_foreign: Not imported. That is not a progress file, or it is damaged.
live_import_course: Not imported. That file is from another course.
live_import_newer: Not imported. That file is from a newer version of this site.

search: Search
search_hint: Search titles and text
live_found: 'Pages found: {count}'
live_not_found: Nothing found.
live_search_failed: The search index could not be loaded. Reload the page.

hint_number: Hint {number} of {total}
cell_invitation: You can edit and run this lesson's code.
cell_missing: This lesson's code cannot run in the browser, which lacks {names}.
cell_download: Download as a notebook
cell_notebook_packages: "The lesson's page runs this code with {versions}. To install what you lack:"
cell_notebook_imports: This notebook imports {names}.
cell_notebook_may_lack: If the code needs data files or hidden cells, this notebook lacks them, because the site does not publish them.
cell_notebook_unpacks: Run the next cells first. They unpack the lesson's library into `{folder}`, beside this notebook.
cell_notebook_works_in: Run the next cells first. They unpack the lesson's files into `{folder}`, beside this notebook, and the code then runs there. No file is overwritten.
cell_notebook_files: The lesson's files, packed
cell_run_all: Run all
cell_run: Run
cell_check: Run and check
cell_stop: Stop
cell_edit: Edit
cell_restore: Restore the original
cell_add: Add a cell
cell_undo_restore: Bring my code back
cell_remove: Remove
cell_confirm_remove: Remove this cell and its code?
cell_editor: Python code
cell_keys: Shift+Enter runs · Esc, then Tab leaves the editor
cell_show_code: Code
cell_show_output: Output
cell_finished: Finished.
cell_stale: The code here or above has changed since this output was made.
cell_earlier_failed: A cell above this one ended in an error.
cell_restarts: Python will restart, and your code is kept.
cell_unfinished: Cell {number} did not finish, and will not run again until you run it yourself.
cell_left_out: Cell {number} was left out, because it did not finish last time. Change it, or run it yourself.
cell_out_of_memory: Cell {number} ran out of memory, and will not run again until you run it yourself. Restart Python to free the memory.
cell_restart: Restart Python
cell_restarted: Python has restarted. Earlier cells will run again when they are needed.
cell_go_to: Go to cell {number}
cell_answer: Your answer
cell_send: Enter
cell_asks: This cell asks for input. Run it to answer.
cell_changed: The author has changed this code since you edited it. See your version
cell_newer: The author has changed this cell since you edited it. See the new version
cell_use_newer: Replace my code with it
cell_keep_mine: Keep my code
cell_passes_so_far: Passes the visible checks
cell_use_mine: Use my version
cell_discard: Discard it
cell_source_waiting: Run this code to make the controls above use it.
cell_source_changed: The author has changed this file since you edited it. This is your version. Restore the original to see theirs.
cell_source_in_use: These results come from your edited code. A copied link does not include your edits.
cell_picture: A figure made by the code
cell_scripted: This output is interactive, and needs a script or a running notebook to show in full.
cell_earlier_running: 'Running the code above: cell {number} of {total}'
cell_widget_undrawn: This page cannot show the widget {name}.
cell_widget_unnamed: Control
cell_widget_lower: lower end
cell_widget_upper: upper end
cell_play: Play
cell_position: Position in the animation
cell_animation: An animation made by the code
cell_chart: A chart made by the code
cell_chart_data: The chart's data
cell_chart_part: This is a part of the data, with {rows} of its {total} rows.
cell_chart_needs_network: This chart needs files from another site, so it is not drawn.
cell_chart_failed: 'This chart could not be drawn: {reason}'
cell_flood: There was too much output, so some is left out here.
cell_shell: 'A page has no shell, so this was not run: {subject}'
cell_magic: '{subject} is not available in a page, and was not run.'
cell_address: 'This site has no copy of {subject}, and a page cannot download it.'
cell_listing: 'This folder holds only the files that came with the lesson: {subject}'
cell_installed: 'Already available: {subject}.'
cell_install: 'A page cannot install packages. It has only those that the lesson imports, so it lacks: {subject}.'
cell_hint_network: Python in a page cannot use the network, so it cannot download anything.
cell_hint_process: Python in a page cannot start threads or other programs.
cell_hint_input: Python cannot wait for an answer in this browser. Use a newer one, or set the value in the code.
cell_hint_module: A page has the standard library and the packages that its lesson imports, and no others.
cell_hint_memory: Python in a page has a few gigabytes of memory at most. Try a smaller size.
cell_hint_file: Python in a page sees only the files that came with the lesson.
cell_solved: Solved
cell_all_passed: All checks passed.
cell_some_passed: '{passed} of {total} checks passed.'
cell_passed: Passed
cell_failed: Failed
cell_call: Input
cell_expected: Expected
cell_got: Got
cell_error: Error
