if not on_windows
  test('threads', executable('test-threads', 'thread_pool.c', dependencies: test_dep),
    suite: 'threads', timeout: 120)
endif
