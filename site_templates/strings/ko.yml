language: 한국어
untitled: 강의 노트
skip: 본문으로 건너뛰기
site_navigation: 사이트
unit: 단원 {number}
prerequisites: 먼저 알아두면 좋아요
course: 전체 과정
cover_link: 이 그림 자세히 보기
unit_list: 단원 목록
sections: 단원 구성
contents: 이 단원 목차
previous: 이전 단원
next: 다음 단원
neighbours: 앞뒤 단원
close: 닫기
read_in_language: '{language}로 읽기'
start: 여기서 시작하기
ending: 마지막 단원까지 왔습니다
ending_link: 단원 목록으로 돌아가기
live_continue: 이어서 읽기
live_unfinished: 아직 마치지 않은 단원
live_draft: 초안
live_term_source: 처음 설명한 곳
licences: 라이선스
download_site: 오프라인용으로 내려받기 (zip)
incomplete: >-
  이 페이지에 필요한 파일 일부를 불러오지 못했습니다. zip 파일 안에서 열었다면 압축을 모두 푼 뒤
  index.html을 여세요. 그렇지 않다면 사이트가 새 버전으로 바뀌었을 수 있으니 새로고침하세요.
footnote_back: 본문으로 돌아가기
task_done: 완료
task_open: 미완료
embed: 다른 사이트의 콘텐츠
embed_from: 누르면 {site}에서 불러옵니다

theorem: 정리
lemma: 보조정리
proposition: 명제
corollary: 따름정리
definition: 정의
example: 예
exercise: 연습문제
proof: 증명
solution: 풀이
note: 참고
tip: 도움말
important: 중요
warning: 주의
caution: 경고
figure: 그림
algorithm: 알고리즘
assumption: 가정
axiom: 공리
conjecture: 추측
criterion: 판정법
notation: 표기법
observation: 관찰
property: 성질
remark: 비고
aside_hint: 힌트
aside_attention: 유의
aside_danger: 위험
aside_error: 오류
aside_seealso: 함께 보기
solution_to: '{exercise} 풀이'
dropdown: 자세히 보기
numbered_table: 표
numbered_listing: 코드
equation: 식
references: 참고 문헌
two_authors: '{first}·{second}'
many_authors: '{first} 외'
unreadable: 노트북 파일을 읽을 수 없어 이 페이지는 비어 있습니다.
undated: 연도 미상

steps: 단계
step: '{number}단계'
step_previous: 이전
step_next: 다음

experiment: 실험
try: 먼저 예상하고, 해 보세요
try_button: 해 보기
outcome: 결과 해설
settings: 설정
slider: 슬라이더
seed: 시드
new_sample: 새 표본
reset: 초기화
stop: 중지
retry: 다시 시도
reload: 새로고침
fixed_notice: 표본을 보기 전에 정해야 하는 값을 바꾸었습니다.
download_csv: CSV 내려받기
copy_link: 설정 링크 복사
source: Python 소스
scripts_off: 기본 설정에서 계산한 결과입니다. 설정을 바꾸려면 JavaScript가 필요합니다.
live_precomputed: 미리 계산한 결과입니다. 설정을 바꾸면 Python이 실행됩니다.
live_download: Python을 불러오는 중 (1/3)…
live_interpreter: Python을 시작하는 중 (2/3)…
live_libraries: numpy를 불러오는 중 (3/3)…
live_extras: Python 라이브러리를 더 불러오는 중…
live_packages: 패키지({names})를 불러오는 중…
live_data: 데이터를 불러오는 중…
live_downloaded: '{stage} {loaded} / {total} MB'
live_running: 계산 중…
live_ready: 이 브라우저에서 Python으로 계산했습니다.
live_outdated: 지금 보이는 결과는 이전 설정의 것입니다.
live_invalid: 표시된 설정을 고쳐 주세요.
live_range: '{low} 이상 {high} 이하의 수를 입력하세요.'
live_whole_range: '{low} 이상 {high} 이하의 정수를 입력하세요.'
live_bad_link: 링크에 담긴 값이 올바르지 않아 기본값을 씁니다.
live_copied: 링크를 복사했습니다.
live_not_copied: 링크를 복사하지 못했습니다. 주소창에서 복사하세요.
live_not_shared: 복사하거나 내려받지 않았습니다. 표시된 설정을 먼저 고쳐 주세요.
live_no_results: 이 설정으로 계산한 결과가 없어 내려받을 수 없습니다.
live_exception: 'Python에서 오류가 났습니다: {message}.'
live_too_old: >-
  이 브라우저는 너무 오래되어 Python을 실행할 수 없습니다. Chrome 또는 Edge 112, Firefox 114,
  Safari 16.4 이상이 필요합니다.
live_no_webassembly: Python을 실행하려면 WebAssembly가 필요한데, 이 브라우저에서는 꺼져 있거나 지원되지 않습니다.
live_missing: >-
  Python 파일을 불러오지 못했습니다. 인터넷 연결이나 폴더에 빠진 파일이 없는지 확인하세요.
  사이트가 새 버전으로 바뀌었다면 새로고침하세요.
live_damaged: Python 파일이 손상되었거나 잘렸습니다. 다시 시도하거나 사이트를 새로 내려받으세요.
live_crashed: Python이 갑자기 멈췄습니다. 메모리가 부족했을 수 있습니다.
live_stopped: 중지했습니다.
lecture: 강의 화면
lecture_keys: 다음은 → 또는 Page Down, 이전은 ← 또는 Page Up
lecture_leave: 강의 화면 나가기 (Esc)
live_copied_in_part: 링크를 복사했습니다. 파일과 아주 긴 입력은 링크에 담기지 않습니다.
input_play: '재생: {name}'
input_pause: '일시 정지: {name}'
input_text_long: '{most}자 이내로 입력하세요.'
input_file_choose: 파일 선택
input_file_paste: 또는 여기에 파일을 놓거나 내용을 붙여 넣으세요
input_file_private: 파일은 이 브라우저 밖으로 나가지 않습니다.
input_file_example: '예시: {name}'
input_file_remove: 지우기
input_file_large: '{megabytes} MB 이하의 파일을 선택하세요.'
input_file_unreadable: 파일을 읽지 못했습니다.
input_confirm: 위 내용이 맞음을 확인합니다
input_confirm_all: 모두 선택
input_confirm_none: 모두 해제
input_points_add: 점 추가
input_points_remove: 점 삭제
input_points_hint: 점을 끌어 옮기거나 그래프를 눌러 추가하세요.
input_points_keys: 화살표 키로 옮기고, Shift를 함께 누르면 크게 옮깁니다. Delete 키로 지웁니다.
input_points_invalid: “x, y” 쌍을 {least}개 이상 {most}개 이하로 입력하세요. x는 {left}부터 {right}까지, y는 {bottom}부터 {top}까지입니다.
input_run_run: 실행
input_run_pause: 일시 정지
input_run_resume: 계속
input_run_stop: 중지
input_run_progress: 실행 진행률
input_run_paused: 일시 정지했습니다.
input_run_precomputed: 미리 계산한 결과입니다. 실행을 누르면 이 브라우저에서 계산합니다.
input_run_waiting: 이 설정으로 계산하려면 실행을 누르세요.

chart_data: 그래프 데이터
chart_download: SVG 내려받기
chart_bars: 막대그래프
chart_stacked: 누적 막대그래프
chart_lines: 꺾은선그래프
chart_scatter: 산점도
chart_histogram: 히스토그램
chart_axes: 가로축 {x}, 세로축 {y}
chart_extent: '{name}: {low}부터 {high}까지'
chart_rows: 전체 {total}행 중 처음 {shown}행
chart_count: 개수
csv_setting: 설정
csv_result: 결과
csv_value: 값

plot_heatmap: 히트맵
plot_contours: 등고선 그림
plot_band: 구간 띠
plot_error_bars: 오차 막대
plot_arrows: 화살표
plot_trail: 경로
plot_labels: 이름표
plot_images: 이미지
plot_matplotlib: 그래프
plot_extremes: 최솟값 위치 {low}, 최댓값 위치 {high}
plot_levels: 등고선 값 {levels}
plot_sample: 전체 {total} 중 고르게 뽑은 {shown}
plot_low: 아래 끝
plot_high: 위 끝
plot_length: 길이
plot_pixels: 픽셀

question: 문제
choose_all: 맞는 것을 모두 고르세요.
your_answer: 내 답
check: 확인
answer_again: 답 지우고 다시 풀기
explanations: 정답과 해설
answer: 정답
answers: 정답과 해설
right_option: 맞음
wrong_option: 틀림
live_correct: 정답입니다.
live_incorrect: 정답이 아닙니다.
live_incomplete: 고른 것은 맞지만, 답이 더 있습니다.
live_choose: 답을 먼저 고르세요.
live_number: 0.25처럼 수를 입력하세요.
live_write: 답을 먼저 입력하세요.
point: '{points}점'
points: '{points}점'
live_attempts_left: '남은 기회: {limit}번 중 {left}번'
live_no_attempts: 남은 기회가 없습니다
save_answer: 답 저장
live_answer_saved: 저장했습니다. 다시 바꿀 수 있습니다.
another_one: 다른 수로 연습하기
back_to_mine: 내 문제로 돌아가기
practice: 점수에 들어가지 않는 연습
lms_unsaved: 답이 학습 관리 시스템에 기록되지 않고 있습니다. 강의실에서 다시 열어 주세요.
live_lms_unsaved: 답이 학습 관리 시스템에 기록되지 않고 있습니다. 작업을 파일로 저장한 뒤 강의실에서 다시 열어 주세요.
live_lms_review: 강의실이 이 자료를 복습용으로 열었습니다. 지금 하는 작업은 강의실에 기록되지 않고 이 브라우저에만 남습니다.
live_lms_too_long: 코드와 글이 길어서 강의실에 다 저장할 수 없습니다. 이 브라우저에는 남지만, 나가기 전에 파일로 저장해 두세요.
live_lms_elsewhere: 작업 일부가 강의실에 저장되지 못했습니다. 그 부분은 작업했던 컴퓨터나 저장해 둔 파일에 있습니다.
live_lms_finish: 모든 문제에 답했습니다. 답을 더 고치거나 여기서 마칠 수 있습니다.
live_lms_confirm_finish: 마친 뒤의 작업은 강의실에 기록되지 않을 수 있습니다. 지금 마칠까요?
live_lms_do_save: 제출할 파일 저장
live_lms_do_open: 저장한 파일 열기
live_lms_do_finish: 마치기
live_import_nameless: 이 파일에는 이름이 없습니다. {name} 님의 파일인가요? 확인을 누르면 합치고, 취소하면 따로 보관합니다.
live_import_both_nameless: 이 파일에도, 이 브라우저의 작업에도 이름이 없습니다. 같은 사람의 작업인가요? 확인을 누르면 합치고, 취소하면 가져오지 않습니다.
live_import_whose: 이 브라우저에 이름 없는 작업이 있습니다. 그것도 {name} 님의 작업인가요? 취소하면 따로 보관합니다.
live_lms_recheck: 연습문제를 검사한 뒤에 코드를 고쳤습니다. 다시 검사해야 점수에 반영됩니다.
live_unchecked: 고친 뒤 확인하지 않은 답이 있습니다. 그 답은 파일에 들어가지 않았습니다.
live_import_others: 다른 학생의 파일입니다.
written_help: '마크다운을 쓸 수 있고, 수식은 $x^2$처럼 달러 기호 사이에 씁니다.'
written_preview: 미리 보기
due: '마감:'
overdue: 마감이 지났습니다. 지금 제출하면 지각 제출로 표시됩니다.
who: 누가 풀고 있나요?
who_begin: 이 이름으로 풀기
who_own_computer: 내 컴퓨터이니 다시 묻지 않기
live_working_as: '{name} 님이 풀고 있습니다.'
live_working_nameless: 여럿이 쓰는 컴퓨터인가요?
live_not_you: 다른 사람인가요?
live_give_name: 이름 입력하기
live_work_of: 이 브라우저에는 {name} 님의 작업이 있습니다. 다른 사람이라면 이름을 입력하세요. 작업은 따로 보관됩니다.
live_work_of_nobody: 이 브라우저에 이름 없는 작업이 있습니다. 본인의 것이 아니라면 이름을 입력하세요. 작업은 따로 보관됩니다.
live_i_am: '{name}입니다'
live_it_is_mine: 내 작업입니다
live_later: 나중에
live_rename: '내 작업입니다. 이름 고치기: {name}'
live_nameless_work: 이름 없는 이전 작업 열기
marked_points: '{possible}점 중 {points}점'
marked_blank: 답하지 않음
marked_pending: 아직 채점하지 않음
marked_so_far: 아직 채점하지 않은 문제가 있습니다.
marked_late: '지각 제출: {time}'
marked_check: 검사 {number}
marked_other_work: 그 밖의 코드
hand_in: 과제 제출
hand_in_help: 답과 코드를 파일 하나로 저장한 뒤, 그 파일을 선생님께 내세요. 이 페이지는 아무것도 전송하지 않습니다.
hand_in_checks: 코드는 채점할 때 검사합니다.
student_name: 이름
student_number: 학번 (있는 경우)
hand_in_save: 제출할 파일 저장
hand_in_count: '{total}문제 중 {done}문제에 답했습니다'
hand_in_nameless: 이름을 먼저 입력하세요.
hand_in_saved: 다운로드 폴더에서 {file} 파일을 확인하세요. 답을 바꾸면 파일을 다시 저장해야 합니다.

mark_learned: 이 단원 학습 완료
mark_kept: 답과 완료 표시는 이 브라우저에만 저장됩니다.
offline: 오프라인으로 읽기
offline_help: 강의 전체를 이 브라우저에 저장하면 인터넷 없이도 읽고 Python을 실행할 수 있습니다. 브라우저 메뉴에서 홈 화면에 추가할 수도 있습니다.
offline_keep: 오프라인용으로 저장({size})
offline_cancel: 내려받기 취소
offline_remove: 저장본 삭제({size})
offline_discard: 내려받은 파일 삭제
offline_keeping: 강의를 내려받는 중입니다…
offline_progress: '{size} 중 {done}'
offline_kept: 강의를 이 브라우저에 저장했습니다. 인터넷에 연결된 상태에서 열면 자동으로 업데이트됩니다.
offline_removed: 저장본을 삭제했습니다. 진도는 그대로 남아 있습니다.
offline_interrupted: 내려받기가 중단되어 아직 저장하지 못했습니다. 다시 시도하면 이어서 받습니다.
offline_incomplete: 사이트의 일부 파일이 없거나 교체 중이어서 아직 저장하지 못했습니다. 잠시 후 다시 시도하세요.
offline_full: 기기의 저장 공간이 부족하여 강의를 저장하지 못했습니다.
offline_refused: 이 브라우저나 사이트에서는 강의를 저장할 수 없습니다.
live_kept_unreachable: '{date}에 받은 오프라인 저장본입니다.'
live_kept_updating: 새 버전을 내려받는 동안 {date}에 받은 저장본을 표시합니다.
live_kept_failed: 새 버전을 내려받지 못했습니다. {date}에 받은 저장본은 그대로 쓸 수 있습니다.
live_kept_full: 저장 공간이 부족하여 새 버전을 받지 못했습니다. {date}에 받은 저장본은 그대로 쓸 수 있습니다.
live_kept_outdated: 강의의 새 버전이 준비되었습니다.
live_kept_retry: 다시 시도
live_kept_reload: 새로고침
live_kept_close: 닫기
progress: 나의 진도
progress_help: 진도는 이 브라우저에만 저장됩니다. 파일로 내보내면 다른 곳으로 옮길 수 있습니다.
export: 진도 내보내기
import: 진도 가져오기
live_learned: 학습 완료
live_score: '{total}문제 중 {right}문제 정답'
live_tally: '{total}개 단원 중 {learned}개 완료'
live_not_saved: 저장하지 못했습니다. 브라우저 저장소가 차단되었거나 가득 찼습니다.
live_unreadable: 저장된 진도 일부가 손상되어 건너뛰었습니다.
live_imported: 가져왔습니다. 새 기록 {count}개를 반영했습니다.
live_import_large: 가져오지 않았습니다. 진도 파일이라기에는 너무 큽니다.
live_import_foreign: 가져오지 않았습니다. 진도 파일이 아니거나 손상된 파일입니다.
live_import_course: 가져오지 않았습니다. 다른 과정의 진도 파일입니다.
live_import_newer: 가져오지 않았습니다. 더 새로운 버전의 사이트에서 만든 파일입니다.

search: 검색
search_hint: 제목과 본문에서 찾기
live_found: '{count}개 페이지를 찾았습니다.'
live_not_found: 찾은 내용이 없습니다.
live_search_failed: 검색 색인을 불러오지 못했습니다. 새로고침하세요.

hint_number: 힌트 {number} / {total}
cell_invitation: 이 단원의 코드는 직접 고쳐서 실행할 수 있습니다.
cell_missing: 브라우저에 {names} 패키지가 없어서 이 단원의 코드는 실행할 수 없습니다.
cell_download: 노트북으로 내려받기
cell_notebook_packages: "단원 페이지는 {versions} 버전으로 이 코드를 실행합니다. 없는 패키지는 이렇게 설치하세요."
cell_notebook_imports: 이 노트북은 {names} 모듈을 불러옵니다.
cell_notebook_may_lack: 데이터 파일이나 숨긴 셀이 필요하더라도, 사이트에 없으므로 여기에도 들어 있지 않습니다.
cell_notebook_unpacks: 다음 셀들을 먼저 실행하세요. 단원의 라이브러리를 이 노트북 옆의 `{folder}` 폴더에 풉니다.
cell_notebook_works_in: 다음 셀들을 먼저 실행하세요. 단원의 파일을 이 노트북 옆의 `{folder}` 폴더에 풀고, 이후 코드는 그 안에서 실행됩니다. 이미 있는 파일은 덮어쓰지 않습니다.
cell_notebook_files: 압축한 단원 파일
cell_run_all: 모두 실행
cell_run: 실행
cell_check: 실행하고 채점
cell_stop: 중지
cell_edit: 편집
cell_restore: 처음 코드로
cell_add: 셀 추가
cell_undo_restore: 내 코드 되살리기
cell_remove: 삭제
cell_confirm_remove: 이 셀과 코드를 삭제할까요?
cell_editor: Python 코드
cell_keys: Shift+Enter 실행 · Esc 다음 Tab 나가기
cell_show_code: 코드
cell_show_output: 출력
cell_finished: 실행을 마쳤습니다.
cell_stale: 이 출력이 나온 뒤에 이 셀이나 위쪽 셀의 코드가 바뀌었습니다.
cell_earlier_failed: 위쪽 셀에서 오류가 났습니다.
cell_restarts: Python을 새로 시작합니다. 작성한 코드는 그대로 남아 있습니다.
cell_unfinished: '{number}번 셀이 끝나지 않았습니다. 이 셀은 직접 실행하기 전에는 다시 실행하지 않습니다.'
cell_left_out: '{number}번 셀은 지난번에 끝나지 않아서 건너뛰었습니다. 코드를 고치거나 직접 실행해 주세요.'
cell_out_of_memory: '{number}번 셀에서 메모리가 부족했습니다. 이 셀은 직접 실행하기 전에는 다시 실행하지 않습니다. Python을 다시 시작하면 메모리가 비워집니다.'
cell_restart: Python 다시 시작
cell_restarted: Python을 새로 시작했습니다. 위쪽 셀은 필요할 때 다시 실행합니다.
cell_go_to: '{number}번 셀로 이동'
cell_answer: 입력할 값
cell_send: 입력
cell_asks: 입력을 받는 셀입니다. 실행하면 값을 입력할 수 있습니다.
cell_changed: 코드를 고친 뒤에 저자가 이 셀을 바꿨습니다. 내 코드 보기
cell_newer: 코드를 고친 뒤에 저자가 이 셀을 바꿨습니다. 새 코드 보기
cell_use_newer: 새 코드로 바꾸기
cell_keep_mine: 내 코드 그대로 두기
cell_passes_so_far: 공개된 검사 통과
cell_use_mine: 내 코드 쓰기
cell_discard: 버리기
cell_source_waiting: 실행을 누르면 위의 실험이 이 코드로 계산됩니다.
cell_source_changed: 코드를 고친 뒤에 저자가 이 파일을 바꾸었습니다. 지금 보이는 것은 직접 고친 코드이며, 원래대로 되돌리면 저자의 새 코드가 나옵니다.
cell_source_in_use: 직접 고친 코드로 계산한 결과입니다. 복사한 링크에는 고친 코드가 담기지 않습니다.
cell_picture: 코드로 그린 그림
cell_scripted: 대화형 출력입니다. 온전히 보려면 스크립트나 실행 중인 노트북이 필요합니다.
cell_earlier_running: '위쪽 셀을 실행하는 중: {total}개 중 {number}번째'
cell_widget_undrawn: 이 페이지에서는 {name} 위젯을 표시할 수 없습니다.
cell_widget_unnamed: 조절기
cell_widget_lower: 하한
cell_widget_upper: 상한
cell_play: 재생
cell_position: 애니메이션 재생 위치
cell_animation: 코드로 만든 애니메이션
cell_chart: 코드로 그린 차트
cell_chart_data: 차트의 데이터
cell_chart_part: 데이터의 일부입니다. 전체 {total}행 중 {rows}행을 표시했습니다.
cell_chart_needs_network: 다른 사이트의 파일이 필요한 차트라서 그리지 않았습니다.
cell_chart_failed: '차트를 그리지 못했습니다: {reason}'
cell_flood: 출력이 너무 많아서 일부를 생략했습니다.
cell_shell: '웹 페이지에는 셸이 없어서 실행하지 않았습니다: {subject}'
cell_magic: '{subject} 명령은 웹 페이지에서 쓸 수 없어서 실행하지 않았습니다.'
cell_address: '이 사이트에는 다음 주소의 사본이 없고, 웹 페이지에서는 내려받을 수 없습니다: {subject}'
cell_listing: '이 폴더에는 이 단원에 딸린 파일만 들어 있습니다: {subject}'
cell_installed: '이미 쓸 수 있습니다: {subject}'
cell_install: '웹 페이지에서는 패키지를 설치할 수 없습니다. 이 단원이 쓰는 패키지만 들어 있고, 다음은 없습니다: {subject}'
cell_hint_network: 웹 페이지의 Python은 네트워크를 쓸 수 없어서 파일을 내려받지 못합니다.
cell_hint_process: 웹 페이지의 Python은 스레드나 다른 프로그램을 시작할 수 없습니다.
cell_hint_input: 이 브라우저에서는 실행 도중에 입력을 받을 수 없습니다. 최신 브라우저를 쓰거나 값을 코드에 직접 적어 주세요.
cell_hint_module: 웹 페이지에는 표준 라이브러리와 이 단원이 쓰는 패키지만 들어 있습니다.
cell_hint_memory: 웹 페이지의 Python은 메모리를 많아야 몇 GB까지만 쓸 수 있습니다. 크기를 줄여 보세요.
cell_hint_file: 웹 페이지의 Python은 이 단원에 딸린 파일만 읽을 수 있습니다.
cell_solved: 해결
cell_all_passed: 검사를 모두 통과했습니다.
cell_some_passed: 검사 {total}개 중 {passed}개를 통과했습니다.
cell_passed: 통과
cell_failed: 실패
cell_call: 입력
cell_expected: 기대한 값
cell_got: 나온 값
cell_error: 오류
