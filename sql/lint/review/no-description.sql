-- a description is missing, or only a placeholder
SELECT table_id, file_id, line, name, iif(text IS NULL, 'it has no description', printf('its description is ''%s''', text)) AS message
FROM named LEFT JOIN description ON description.id = description_id
WHERE text IS NULL OR upper(trim(text, ' .')) IN ('', 'TBD')
